#include "query/list_order.h"

#include "base/memory.h"
#include "data/ids.h"
#include "rank/item_set.h"
#include "rank/rating_order.h"

enum { USUAL_COUNT = 10 };

/* Where more items pass a filter, a search in the order of priors soon meets enough of them. */
enum { FEW_ITEMS = 500 };

bool list_filter_read(ListFilter *filter, const QueryContext *context, fire_error **err)
{
    if (!options_given(context->options, OPT_FILTER))
        return true;
    const Catalog *catalog = view_catalog(context->view, err);
    filter->conditions =
        catalog ? catalog_filter_new(catalog, options_list(context->options, OPT_FILTER), err)
                : NULL;
    if (!filter->conditions || !context->choice)
        return filter->conditions != NULL;

    const Ranker *ranker = view_ranker(context->view, NULL);
    g_autoptr(GPtrArray) ids = catalog_filter_list(filter->conditions, FEW_ITEMS);
    filter->few = ids ? g_array_new(false, false, sizeof(uint32_t)) : NULL;
    for (size_t i = 0; ids && i < ids->len; i++) {
        uint32_t item = ranker_find(ranker, ids->pdata[i]);
        if (item != NO_ITEM)
            g_array_append_val(filter->few, item);
    }
    return true;
}

void list_filter_clear(ListFilter *filter)
{
    catalog_filter_free(filter->conditions);
    g_clear_pointer(&filter->few, g_array_unref);
}

/* The items that could be listed, by number. */
typedef struct {
    const char **ids;
    const Profile **profiles;
    size_t count;
    GHashTable *left_out; /* Of ids. */
    ItemSet *had;         /* Those that are left out by number, which is quicker; or NULL. */
    const ListFilter *filter;
    GPtrArray *owned; /* The ids and profiles of items that were named. */
} Candidates;

static void candidates_clear(Candidates *candidates)
{
    g_hash_table_unref(candidates->left_out);
    g_clear_pointer(&candidates->had, g_hash_table_unref);
    g_ptr_array_unref(candidates->owned);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Candidates, candidates_clear)

static void *own(Candidates *candidates, void *memory)
{
    g_ptr_array_add(candidates->owned, memory);
    return memory;
}

static void leave_out(Candidates *candidates, const char *const *typed)
{
    for (; *typed; typed++)
        g_hash_table_add(candidates->left_out, own(candidates, item_id_of(*typed)));
}

static bool may_list(const void *context, uint32_t item)
{
    const Candidates *candidates = context;
    return (!candidates->had || item_set_lacks(candidates->had, item)) &&
           (!g_hash_table_size(candidates->left_out) ||
            !g_hash_table_contains(candidates->left_out, candidates->ids[item])) &&
           (!candidates->filter->conditions ||
            catalog_filter_passes(candidates->filter->conditions, candidates->ids[item]));
}

/* An unknown item stays in the list, since the caller chose it, and ranks as an average one. */
static bool take_named(Candidates *candidates, QueryContext *context, const char *const *items,
                       fire_error **err)
{
    size_t count = g_strv_length((char **)items);
    candidates->ids = own(candidates, try_new(const char *, count, err));
    candidates->profiles = own(candidates, try_new(const Profile *, count, err));
    if (!candidates->ids || !candidates->profiles)
        return false;

    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    bool any_known = false;
    for (size_t i = 0; i < count; i++) {
        g_auto(Entity) item = {0};
        if (!query_context_find(context, OWNER_ITEM, items[i], &item, err))
            return false;
        any_known |= item.profile != NULL;
        if (g_hash_table_contains(taken, item.id))
            continue;
        g_hash_table_add(taken, item.id);
        candidates->ids[candidates->count] = own(candidates, g_steal_pointer(&item.id));
        candidates->profiles[candidates->count++] = own(candidates, g_steal_pointer(&item.profile));
    }
    return any_known || !count ||
           fail(err, FIRE_NOT_FOUND, "the project has none of these items, such as \"%s\"", *items);
}

/* What was only looked at, or left in a cart, may still be wanted. */
static void leave_out_if_had(void *context, const char *item, Choice choice)
{
    Candidates *candidates = context;
    if (choice.action >= PAST_BOUGHT)
        g_hash_table_add(candidates->left_out, own(candidates, g_strdup(item)));
}

static size_t count_wanted(const fire_options *options, size_t usual, size_t candidates)
{
    size_t count =
        options_given(options, OPT_TOP) ? (size_t)options_integer(options, OPT_TOP) : usual;
    return MIN(count + (size_t)options_integer(options, OPT_OFFSET), candidates);
}

static bool take_shortlist(Candidates *candidates, QueryContext *context, const Pair *pair,
                           fire_error **err)
{
    const Ranker *ranker = view_ranker(context->view, err);
    if (!ranker)
        return false;
    const RankedItems *items = &ranker->items;
    candidates->ids = items->ids;
    g_autoptr(GArray) shortlist =
        rating_shortlist(ranker, pair, count_wanted(context->options, USUAL_COUNT, items->count),
                         may_list, candidates);

    candidates->count = shortlist->len;
    candidates->ids = own(candidates, try_new(const char *, shortlist->len, err));
    candidates->profiles = own(candidates, try_new(const Profile *, shortlist->len, err));
    if (!candidates->ids || !candidates->profiles)
        return false;
    for (size_t c = 0; c < shortlist->len; c++) {
        candidates->ids[c] = items->ids[g_array_index(shortlist, uint32_t, c)];
        candidates->profiles[c] = items->profiles[g_array_index(shortlist, uint32_t, c)];
    }
    return true;
}

static bool take_all_by_rating(Candidates *candidates, QueryContext *context, const Entity *user,
                               fire_error **err)
{
    if (user->id && !view_each_choice(context->view, user->id, leave_out_if_had, candidates, err))
        return false;
    Pair pair = assumptions_pair(context->assumptions, user->profile, NULL);
    if (view_has_ranker(context->view) &&
        rating_is_bounded(view_explainer(context->view)->model, &pair))
        return take_shortlist(candidates, context, &pair, err);

    const ItemList *list = view_items(context->view, err);
    if (!list)
        return false;
    candidates->ids = list->ids;
    candidates->profiles = list->profiles;
    candidates->count = list->count;
    return true;
}

static void take_all_by_choice(Candidates *candidates, const Scorer *scorer)
{
    candidates->ids = scorer->ranker->items.ids;
    candidates->count = scorer->ranker->items.count;
    History history = scorer->person.history;
    candidates->had = item_set_of((History){0});
    for (size_t c = 0; c < history.count; c++)
        if (history.rows[c].action >= PAST_BOUGHT)
            item_set_add(candidates->had, history.rows[c].item);
}

static bool take_all(Candidates *candidates, QueryContext *context, const Entity *user,
                     fire_error **err)
{
    leave_out(candidates, options_list(context->options, OPT_HISTORY));
    if (!context->choice)
        return take_all_by_rating(candidates, context, user, err);
    take_all_by_choice(candidates, choice_query_scorer(context->choice));
    return true;
}

static void order_named_by_choice(const Candidates *candidates, const Scorer *scorer,
                                  TopItems *best)
{
    for (uint32_t c = 0; c < candidates->count; c++) {
        uint32_t item = ranker_find(scorer->ranker, candidates->ids[c]);
        if (may_list(candidates, c))
            top_items_offer(best, c, item == NO_ITEM ? 0 : scorer_score(scorer, item));
    }
    top_items_sort(best);
}

static void order(const Candidates *candidates, const QueryContext *context, const Entity *user,
                  bool named, TopItems *best)
{
    Pair pair = assumptions_pair(context->assumptions, user->profile, NULL);
    if (!context->choice)
        rank_by_rating(view_explainer(context->view)->model, &pair, candidates->profiles,
                       candidates->count, may_list, candidates, best);
    else if (named)
        order_named_by_choice(candidates, choice_query_scorer(context->choice), best);
    else
        scorer_best_of(choice_query_scorer(context->choice), candidates->filter->few, may_list,
                       candidates, best);
}

GPtrArray *list_order(QueryContext *context, const Entity *user, const char *const *items,
                      const ListFilter *filter, fire_error **err)
{
    const fire_options *options = context->options;
    g_auto(Candidates) candidates = {.left_out = g_hash_table_new(g_str_hash, g_str_equal),
                                     .filter = filter,
                                     g_ptr_array_new_with_free_func(g_free)};
    leave_out(&candidates, options_list(options, OPT_EXCLUDE));
    if (!(items ? take_named(&candidates, context, items, err)
                : take_all(&candidates, context, user, err)))
        return NULL;

    size_t count = count_wanted(options, items ? candidates.count : USUAL_COUNT, candidates.count);
    g_autofree ScoredItem *rows = try_new(ScoredItem, count, err);
    if (!rows)
        return NULL;
    TopItems best = {rows, count};
    order(&candidates, context, user, items != NULL, &best);

    GPtrArray *ids = g_ptr_array_new_full(best.count, g_free);
    for (size_t b = 0; b < best.count; b++)
        g_ptr_array_add(ids, g_strdup(candidates.ids[rows[b].item]));
    return ids;
}
