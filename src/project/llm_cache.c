#include "project/llm_cache.h"

#include "project/access.h"
#include "store/erasure.h"
#include "store/llm_cache.h"

typedef struct {
    LlmCache cache;
    fire_project *project;
    int64_t erasures;
    const Reviews *reviews;
    GHashTable *rows; /* From an id to one of `reviews`. */
} ProjectLlmCache;

static bool get(void *data, const char *key, char **text, fire_error **err)
{
    const ProjectLlmCache *saved = data;
    g_autoptr(Access) access = access_read(saved->project, err);
    return access && store_answer(access->store, key, text, err);
}

/* An erasure may have run while the LLM was answering, and its words must not come back. */
static bool put_entry(ProjectLlmCache *saved, Access *access, LlmEntry entry, fire_error **err)
{
    const Reviews *reviews = saved->reviews;
    const Review *review = reviews ? g_hash_table_lookup(saved->rows, &entry.owner.review) : NULL;
    bool erased = !entry.owner.review && (entry.owner.user || entry.owner.item) &&
                  access->head.erasures != saved->erasures;
    if (review) {
        entry.owner.user = string_table_text(reviews->users, review->user);
        entry.owner.item = string_table_text(reviews->items, review->item);
        if (access->head.erasures &&
            !store_is_erased(access->store, reviews, review - reviews->rows, &erased, err))
            return false;
    }
    return erased || store_put_answer(access->store, &entry, err);
}

static bool is_read_only(fire_project *project)
{
    g_autoptr(Access) access = access_read(project, NULL);
    return access && store_is_read_only(access->store);
}

static bool put(void *data, const LlmEntry *entries, size_t count, fire_error **err)
{
    ProjectLlmCache *saved = data;
    if (!saved->reviews && is_read_only(saved->project))
        return true;

    g_autoptr(Access) access = access_write_in_format(saved->project, err);
    if (!access)
        return false;
    for (size_t e = 0; e < count; e++)
        if (!put_entry(saved, access, entries[e], err))
            return false;
    return transaction_commit(access->transaction, err);
}

LlmCache *llm_cache_new(fire_project *project, int64_t erasures, const Reviews *reviews)
{
    ProjectLlmCache *saved = g_new(ProjectLlmCache, 1);
    *saved = (ProjectLlmCache){{saved, get, put},
                               project,
                               erasures,
                               reviews,
                               g_hash_table_new(g_int64_hash, g_int64_equal)};
    for (size_t r = 0; reviews && r < reviews->count; r++)
        g_hash_table_insert(saved->rows, &reviews->rows[r].id, &reviews->rows[r]);
    return &saved->cache;
}

void llm_cache_free(LlmCache *cache)
{
    if (!cache)
        return;
    g_hash_table_unref(((ProjectLlmCache *)cache->data)->rows);
    g_free(cache->data);
}
