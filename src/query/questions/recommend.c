/* Gathers the candidates, ranks them, and explains one page of the best. */
#include "base/memory.h"
#include "data/id_lists.h"
#include "data/ids.h"
#include "query/query_context.h"
#include "query/question.h"
#include "rank/rating_order.h"

enum { USUAL_COUNT = 10 };

typedef struct {
    GArray *items;       /* Of Entity. */
    GHashTable *settled; /* Ids that are left out, or taken already. */
} CandidateSet;

static void candidate_set_clear(CandidateSet *candidates)
{
    g_array_unref(candidates->items);
    g_hash_table_unref(candidates->settled);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CandidateSet, candidate_set_clear)

static void leave_out(CandidateSet *candidates, const char *const *items)
{
    for (; *items; items++)
        g_hash_table_add(candidates->settled, item_id_of(*items));
}

/* An unknown item stays in the list, since the caller chose it, and ranks as an average one. */
static bool take_listed(CandidateSet *candidates, QueryContext *context, const char *const *items,
                        fire_error **err)
{
    g_array_set_clear_func(candidates->items, (GDestroyNotify)entity_clear);
    bool any_known = false;
    for (const char *const *typed = items; *typed; typed++) {
        g_auto(Entity) item = {0};
        if (!query_context_find(context, OWNER_ITEM, *typed, &item, err))
            return false;
        any_known |= item.profile != NULL;
        if (g_hash_table_add(candidates->settled, g_strdup(item.id))) {
            g_array_append_val(candidates->items, item);
            item = (Entity){0};
        }
    }
    return any_known || !*items ||
           fail(err, FIRE_NOT_FOUND, "the project has none of these items, such as \"%s\"", *items);
}

/* These are borrowed from the view. */
static bool take_unseen(CandidateSet *candidates, QueryContext *context, const Entity *user,
                        fire_error **err)
{
    const ItemList *list = view_items(context->view, err);
    g_auto(GStrv) seen =
        user->profile ? view_items_of(context->view, user->id, err) : g_new0(char *, 1);
    if (!list || !seen)
        return false;

    leave_out(candidates, (const char *const *)seen);
    for (size_t i = 0; i < list->count; i++) {
        Entity item = {(char *)list->ids[i], (char *)list->names[i], (Profile *)list->profiles[i]};
        if (!g_hash_table_contains(candidates->settled, item.id))
            g_array_append_val(candidates->items, item);
    }
    return true;
}

/* The positions of the best `wanted`, for g_free. */
static uint32_t *rank(const QueryContext *context, const Entity *user, const GArray *items,
                      size_t wanted, fire_error **err)
{
    g_autofree const Profile **profiles = try_new(const Profile *, items->len, err);
    g_autofree uint32_t *best = try_new(uint32_t, wanted, err);
    if (!profiles || !best)
        return NULL;
    for (size_t i = 0; i < items->len; i++)
        profiles[i] = g_array_index(items, Entity, i).profile;

    const Model *model = view_explainer(context->view)->model;
    Pair pair = assumptions_pair(context->assumptions, user->profile, NULL);
    bool ranked = rank_items(model, &pair, profiles, items->len, wanted, best, err);
    return ranked ? g_steal_pointer(&best) : NULL;
}

static json_t *explain_page(QueryContext *context, const Entity *user, const GArray *items,
                            size_t count, fire_error **err)
{
    size_t offset = (size_t)options_integer(context->options, OPT_OFFSET);
    size_t end = MIN(offset + count, items->len);
    g_autofree uint32_t *best = rank(context, user, items, end, err);
    if (!best)
        return NULL;

    g_autoptr(GPtrArray) page = explanations_new();
    for (size_t at = offset; at < end; at++) {
        Explanation *explanation =
            query_context_explain(context, user, &g_array_index(items, Entity, best[at]), err);
        if (!explanation)
            return NULL;
        explanation->rank = at + 1;
        g_ptr_array_add(page, explanation);
    }
    return query_context_finish(context, page, err);
}

/* Of `items` or, if that is NULL, of the items that the user has not reviewed. */
static json_t *recommend(fire_project *project, const char *user, const char *const *items,
                         const fire_options *options, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, options, err);
    g_auto(Entity) who = {0};
    if (!context || !query_context_find(context, OWNER_USER, user, &who, err))
        return NULL;

    g_auto(CandidateSet) candidates = {
        g_array_new(false, false, sizeof(Entity)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    leave_out(&candidates, options_list(options, OPT_EXCLUDE));
    if (!(items ? take_listed(&candidates, context, items, err)
                : take_unseen(&candidates, context, &who, err)))
        return NULL;

    size_t count = items ? candidates.items->len : USUAL_COUNT;
    if (options_given(options, OPT_TOP))
        count = (size_t)options_integer(options, OPT_TOP);
    json_t *page = explain_page(context, &who, candidates.items, count, err);
    for (size_t at = 0; at < json_array_size(page); at++)
        answer_name_user(json_array_get(page, at), user);
    return page;
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *file = json_text_at(arguments, "file");
    g_auto(GStrv) items =
        file ? items_read(file, options, err) : argument_texts(arguments, "items");
    if (file && !items)
        return NULL;
    return recommend(project, json_text_at(arguments, "user"), (const char *const *)items, options,
                     err);
}

const Question recommend_question = {
    "recommend", run, FOR_RECOMMEND, {{"user"}, {"items", ARGUMENT_TEXTS}, {"file"}}};
