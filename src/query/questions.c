#include "query/questions.h"

#include "explain/compare.h"
#include "explain/profile_summary.h"
#include "query/query_context.h"

static bool check_versus(const QueryContext *context, fire_error **err)
{
    if (!model_capabilities(view_explainer(context->view)->model)->scores_stars)
        return fail(err, FIRE_BAD_INPUT,
                    "two items cannot be compared under the paper's method, whose scores are "
                    "margins of different classes; fit with --method linked");
    return !options_given(context->options, OPT_WHAT_IF) ||
           fail(err, FIRE_BAD_INPUT, "ask a what-if or compare two items, not both at once");
}

static bool add_versus(QueryContext *context, const Entity *user, const PairQuery *question,
                       json_t *explanation, fire_error **err)
{
    const char *typed = options_text(context->options, OPT_VERSUS);
    g_auto(Entity) rival = {0};
    if (!typed)
        return true;
    if (!check_versus(context, err) || !query_context_need(context, OWNER_ITEM, typed, &rival, err))
        return false;
    PairQuery other = query_context_question(context, user, &rival);
    return compare_items(view_explainer(context->view), question, &other, explanation, err);
}

static char *describe_unknown(Ids ids)
{
    if (ids.user && *ids.user)
        return g_strdup_printf("the project has no user \"%s\" and no item \"%s\"", ids.user,
                               ids.item);
    return g_strdup_printf("the project has no item \"%s\"", ids.item);
}

static json_t *explain_ids(QueryContext *context, Ids ids, fire_error **err)
{
    g_auto(Entity) user = {0};
    g_auto(Entity) item = {0};
    if (!query_context_find(context, OWNER_USER, ids.user, &user, err) ||
        !query_context_find(context, OWNER_ITEM, ids.item, &item, err))
        return NULL;
    if (!user.profile && !item.profile) {
        g_autofree char *message = describe_unknown(ids);
        return json_pack("{ss? ss ss}", "user", user.id, "item", item.id, "error", message);
    }

    PairQuery question = query_context_question(context, &user, &item);
    g_autoptr(json_t) explanation = explain_pair(view_explainer(context->view), &question, err);
    if (!explanation || !add_versus(context, &user, &question, explanation, err))
        return NULL;
    return g_steal_pointer(&explanation);
}

json_t *ask_explain_all(fire_project *project, const Ids *pairs, size_t count,
                        const fire_options *options, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, options, err);
    if (!context)
        return NULL;

    g_autoptr(json_t) answers = json_array();
    g_autoptr(json_t) explanations = json_array();
    for (size_t p = 0; p < count; p++) {
        json_t *answer = explain_ids(context, pairs[p], err);
        if (!answer)
            return NULL;
        json_array_append_new(answers, answer);
        if (!json_object_get(answer, "error"))
            json_array_append(explanations, answer);
    }
    if (!query_context_finish(context, explanations, err))
        return NULL;

    /* Callers know an e-mail address, and not the hash that stands for it in the project. */
    for (size_t p = 0; p < count; p++)
        if (json_text_at(json_array_get(answers, p), "user"))
            json_object_set_new(json_array_get(answers, p), "user", json_string(pairs[p].user));
    return g_steal_pointer(&answers);
}

json_t *ask_explain(fire_project *project, const char *user, const char *item,
                    const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) answers = ask_explain_all(project, &(Ids){user, item}, 1, options, err);
    json_t *answer = json_array_get(answers, 0);
    if (json_object_get(answer, "error"))
        return fail_null(err, FIRE_NOT_FOUND, "%s", json_text_at(answer, "error"));
    return json_incref(answer);
}

json_t *ask_aspects(fire_project *project, fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    return view ? aspects_to_json(view_explainer(view)->aspects) : NULL;
}

static json_t *ask_profile(fire_project *project, Owner owner, const char *id, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, NULL, err);
    g_auto(Entity) entity = {0};
    if (!context || !query_context_need(context, owner, id, &entity, err))
        return NULL;
    const Explainer *explainer = view_explainer(context->view);
    return owner == OWNER_USER ? summarise_user(explainer, entity.profile, err)
                               : summarise_item(explainer, entity.profile, err);
}

json_t *ask_user(fire_project *project, const char *user, fire_error **err)
{
    return ask_profile(project, OWNER_USER, user, err);
}

json_t *ask_item(fire_project *project, const char *item, fire_error **err)
{
    return ask_profile(project, OWNER_ITEM, item, err);
}
