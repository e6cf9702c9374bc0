#include "query/query_context.h"

#include "base/limits.h"
#include "data/ids.h"
#include "explain/compare.h"
#include "write/grammar.h"

static const char *const owner_words[] = {[OWNER_USER] = "user", [OWNER_ITEM] = "item"};

QueryContext *query_context_open(fire_project *project, const fire_options *options,
                                 fire_error **err)
{
    g_autoptr(QueryContext) context = g_new(QueryContext, 1);
    *context = (QueryContext){options, view_open(project, err)};
    if (context->view)
        context->assumptions = assumptions_read(context->view, options, err);
    return context->assumptions ? g_steal_pointer(&context) : NULL;
}

void query_context_free(QueryContext *context)
{
    if (!context)
        return;
    choice_query_free(context->choice);
    assumptions_free(context->assumptions);
    view_free(context->view);
    g_free(context);
}

bool query_context_follow_order(QueryContext *context, fire_error **err)
{
    if (!order_is_by_choice(context->view, context->options))
        return true;
    context->choice = choice_query_new(context->view, context->assumptions, context->options, err);
    return context->choice != NULL;
}

void entity_clear(Entity *entity)
{
    g_free(entity->id);
    g_free(entity->name);
    g_free(entity->profile);
}

static bool check_id(Owner owner, const char *typed, fire_error **err)
{
    if (typed && strlen(typed) > MAX_ID_BYTES)
        return fail(err, FIRE_BAD_INPUT, "the %s's id has %zu bytes, expected at most %d",
                    owner_words[owner], strlen(typed), MAX_ID_BYTES);
    if (typed && !g_utf8_validate(typed, -1, NULL))
        return fail(err, FIRE_BAD_INPUT, "the %s's id is not UTF-8", owner_words[owner]);
    return owner == OWNER_USER || (typed && *typed) ||
           fail(err, FIRE_BAD_INPUT, "the item's id is empty");
}

bool query_context_find(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err)
{
    if (!check_id(owner, typed, err))
        return false;
    entity->id = owner == OWNER_USER ? user_id_of(typed) : item_id_of(typed);
    return !entity->id || view_profile(context->view, owner, entity->id, &entity->profile,
                                       owner == OWNER_ITEM ? &entity->name : NULL, err);
}

bool query_context_need(QueryContext *context, Owner owner, const char *typed, Entity *entity,
                        fire_error **err)
{
    return query_context_find(context, owner, typed, entity, err) &&
           (entity->profile || fail(err, FIRE_NOT_FOUND, "the project has no %s \"%s\"",
                                    owner_words[owner], typed ? typed : ""));
}

bool query_context_find_person(QueryContext *context, const char *typed, Entity *user,
                               fire_error **err)
{
    return query_context_find(context, OWNER_USER, typed, user, err) &&
           (!context->choice ||
            choice_query_set_person(context->choice, user->id, user->profile, err));
}

static PairQuery pair_query(const QueryContext *context, const Entity *user, const Entity *item)
{
    return (PairQuery){user->id, item->id, item->name,
                       assumptions_pair(context->assumptions, user->profile, item->profile),
                       context->assumptions->needs};
}

bool query_context_caption(QueryContext *context, const Entity *item, const char **caption,
                           fire_error **err)
{
    PairQuery query = pair_query(context, &(Entity){0}, item);
    return view_caption(context->view, &query, caption, err);
}

static bool add_choice(QueryContext *context, Explanation *explanation, fire_error **err)
{
    explanation->choice = choice_query_terms(context->choice, explanation->item, err);
    if (!explanation->choice || !explanation->versus.item)
        return explanation->choice != NULL;
    g_autoptr(ChoiceScore) other =
        choice_query_terms(context->choice, explanation->versus.item, err);
    explanation->versus.lead = other ? choice_score_difference(explanation->choice, other) : NULL;
    return other != NULL;
}

static bool add_versus(QueryContext *context, const Entity *user, const PairQuery *query,
                       Explanation *explanation, fire_error **err)
{
    if (!explanation->method->scores_stars)
        return fail(err, FIRE_BAD_INPUT,
                    "two items cannot be compared under the paper's method, whose scores are "
                    "margins of different classes; fit with --method linked");
    if (options_given(context->options, OPT_WHAT_IF))
        return fail(err, FIRE_BAD_INPUT, "ask a what-if or compare two items, not both at once");

    g_auto(Entity) item = {0};
    if (!query_context_need(context, OWNER_ITEM, options_text(context->options, OPT_VERSUS), &item,
                            err))
        return false;
    PairQuery other = pair_query(context, user, &item);
    return compare_items(view_explainer(context->view), query, &other, explanation, err);
}

Explanation *query_context_explain(QueryContext *context, const Entity *user, const Entity *item,
                                   fire_error **err)
{
    PairQuery query = pair_query(context, user, item);
    g_autoptr(Explanation) explanation = explain_pair(view_explainer(context->view), &query, err);
    if (!explanation ||
        (context->compares && !add_versus(context, user, &query, explanation, err)) ||
        (context->choice && (!add_choice(context, explanation, err) ||
                             !explain_past_items(view_explainer(context->view), explanation, err))))
        return NULL;
    const char *caption = NULL;
    if (!view_caption(context->view, &query, &caption, err))
        return NULL;
    explanation->caption = keep_text(explanation->strings, caption);
    grammar_write(explanation);
    return g_steal_pointer(&explanation);
}

bool query_context_finish(const QueryContext *context, const GPtrArray *explanations,
                          fire_error **err)
{
    return !options_given(context->options, OPT_LLM) ||
           view_write_with_llm(context->view, explanations, context->options, err);
}

void explanation_name_user(Explanation *explanation, const char *typed)
{
    if (explanation->user)
        explanation->user = keep_text(explanation->strings, typed);
}
