#include "query/choice_query.h"

#include "aspects/people.h"
#include "base/progress.h"
#include "data/ids.h"
#include "rank/score_terms.h"

struct ChoiceQuery {
    View *view;
    const Ranker *ranker;
    Needs *needs;
    GArray *given;   /* Of Choice, from --history. */
    GArray *history; /* The person's, with those. */
    Scorer *scorer;
};

bool order_is_by_choice(const View *view, const fire_options *options)
{
    if (options_given(options, OPT_ORDER))
        return options_is(options, OPT_ORDER, "choice");
    return options_given(options, OPT_HISTORY) || view_orders_by_choice(view);
}

void choice_query_free(ChoiceQuery *query)
{
    if (!query)
        return;
    scorer_free(query->scorer);
    needs_free(query->needs);
    g_array_unref(query->given);
    g_array_unref(query->history);
    g_free(query);
}

/* A visitor may have seen an item that the project has not, and that should not cost them a list.
 */
static bool read_history(ChoiceQuery *query, const fire_options *options, fire_error **err)
{
    const char *unknown = NULL;
    for (const char *const *typed = options_list(options, OPT_HISTORY); *typed; typed++) {
        g_autofree char *id = item_id_of(*typed);
        Choice choice = {JUST_NOW + 1 + query->given->len, ranker_find(query->ranker, id),
                         PAST_GIVEN};
        if (choice.item != NO_ITEM)
            g_array_append_val(query->given, choice);
        else if (!unknown)
            unknown = *typed;
    }
    if (unknown && !query->given->len)
        return fail(err, FIRE_NOT_FOUND, "the project has no item \"%s\"", unknown);
    if (unknown)
        progress_warn(options, "the project has no item \"%s\", so the history goes without it",
                      unknown);
    return true;
}

ChoiceQuery *choice_query_new(View *view, Assumptions *assumptions, const fire_options *options,
                              fire_error **err)
{
    g_autoptr(ChoiceQuery) query = g_new(ChoiceQuery, 1);
    *query =
        (ChoiceQuery){view, view_ranker(view, err), NULL, g_array_new(false, false, sizeof(Choice)),
                      g_array_new(false, false, sizeof(Choice))};
    if (!query->ranker || !read_history(query, options, err))
        return NULL;
    if (assumptions->needs)
        query->needs = assumptions_rank_needs(assumptions, view, query->ranker, err);
    return query->needs || !assumptions->needs ? g_steal_pointer(&query) : NULL;
}

/* The person */

static void add_choice(void *context, const char *item, Choice choice)
{
    ChoiceQuery *query = context;
    choice.item = ranker_find(query->ranker, item);
    if (choice.item != NO_ITEM)
        g_array_append_val(query->history, choice);
}

bool choice_query_set_person(ChoiceQuery *query, const char *user, const Profile *profile,
                             fire_error **err)
{
    g_clear_pointer(&query->scorer, scorer_free);
    g_array_set_size(query->history, 0);
    if (user && !view_each_choice(query->view, user, add_choice, query, err))
        return false;
    g_array_append_vals(query->history, query->given->data, query->given->len);

    Choice *choices = (Choice *)query->history->data;
    History history = {choices, history_merge(choices, query->history->len)};
    query->scorer = scorer_new(query->ranker, (Person){history, profile, query->needs}, err);
    return query->scorer != NULL;
}

const Scorer *choice_query_scorer(const ChoiceQuery *query)
{
    return query->scorer;
}

/* Terms */

static const Traits *traits_of(void *source, const char *item, fire_error **err)
{
    return explainer_traits(view_explainer(((ChoiceQuery *)source)->view), item, err);
}

static const ItemText *text_of(void *source, const char *item, fire_error **err)
{
    return view_item_text(((ChoiceQuery *)source)->view, item, err);
}

/* An erasure takes at most one person from a pair, so only a pair that could have fallen short is
 * counted again. */
static bool recount(void *source, const char *item, const char *other, uint32_t *people,
                    fire_error **err)
{
    View *view = ((ChoiceQuery *)source)->view;
    int64_t left = *people - view_erasures_since_fit(view);
    if (left < SEVERAL_PEOPLE &&
        !view_count_both(view, item, other, EVENT_VIEW, SEVERAL_PEOPLE, &left, err))
        return false;
    *people = (uint32_t)left;
    return true;
}

ChoiceScore *choice_query_terms(ChoiceQuery *query, const char *item, fire_error **err)
{
    TermSource source = {traits_of, text_of, recount, query};
    return score_terms(query->scorer, ranker_find(query->ranker, item), &source, err);
}
