#include "query/explain_pairs.h"

#include "query/query_context.h"

static json_t *describe_unknown(Ids typed, const Entity *user, const Entity *item)
{
    json_t *error = typed.user && *typed.user
                        ? json_sprintf("the project has no user \"%s\" and no item \"%s\"",
                                       typed.user, typed.item)
                        : json_sprintf("the project has no item \"%s\"", typed.item);
    return json_pack("{ss? ss so}", "user", user->id ? typed.user : NULL, "item", item->id, "error",
                     error);
}

/* Adds to `answers` the error, or else a null where the explanation will go. */
static bool explain_ids(QueryContext *context, Ids ids, GPtrArray *explanations, json_t *answers,
                        fire_error **err)
{
    g_auto(Entity) user = {0};
    g_auto(Entity) item = {0};
    if (!query_context_find_person(context, ids.user, &user, err) ||
        !query_context_find(context, OWNER_ITEM, ids.item, &item, err))
        return false;
    bool known = user.profile || item.profile;
    json_array_append_new(answers, known ? json_null() : describe_unknown(ids, &user, &item));
    Explanation *explanation = known ? query_context_explain(context, &user, &item, err) : NULL;
    if (explanation)
        g_ptr_array_add(explanations, explanation);
    return explanation || !known;
}

/* A pair by itself is in no list, and has no choice score. */
static bool is_about_the_order(const fire_options *options)
{
    return options_given(options, OPT_ORDER) || options_given(options, OPT_HISTORY) ||
           options_given(options, OPT_VERSUS) || options_given(options, OPT_NEEDS);
}

/* Adds to `answers` as explain_ids does, and returns the explanations for its nulls. */
static GPtrArray *explain_all(fire_project *project, const Ids *pairs, size_t count,
                              const fire_options *options, json_t *answers, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, options, err);
    if (!context || (is_about_the_order(options) && !query_context_follow_order(context, err)))
        return NULL;
    context->compares = options_given(options, OPT_VERSUS);
    g_autoptr(GPtrArray) explanations = explanations_new();
    for (size_t p = 0; p < count; p++)
        if (!explain_ids(context, pairs[p], explanations, answers, err))
            return NULL;
    return query_context_finish(context, explanations, err) ? g_steal_pointer(&explanations) : NULL;
}

json_t *explain_pairs(fire_project *project, const Ids *pairs, size_t count,
                      const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) answers = json_array();
    g_autoptr(GPtrArray) explanations = explain_all(project, pairs, count, options, answers, err);
    if (!explanations)
        return NULL;
    for (size_t p = 0, e = 0; p < count; p++)
        if (json_is_null(json_array_get(answers, p))) {
            explanation_name_user(explanations->pdata[e], pairs[p].user);
            json_array_set_new(answers, p, explanation_to_json(explanations->pdata[e++]));
        }
    return g_steal_pointer(&answers);
}

Explanation *explain_one_pair(fire_project *project, Ids ids, const fire_options *options,
                              fire_error **err)
{
    g_autoptr(json_t) answers = json_array();
    g_autoptr(GPtrArray) explanations = explain_all(project, &ids, 1, options, answers, err);
    if (!explanations)
        return NULL;
    if (!explanations->len)
        return fail_null(err, FIRE_NOT_FOUND, "%s",
                         json_text_at(json_array_get(answers, 0), "error"));
    explanation_name_user(explanations->pdata[0], ids.user);
    return g_ptr_array_steal_index(explanations, 0);
}
