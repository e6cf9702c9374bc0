#include "project/llm_cache.h"

#include "project/access.h"
#include "store/erasure.h"
#include "store/llm_cache.h"

static bool get(void *data, const char *key, char **text, fire_error **err)
{
    ProjectLlmCache *answers = data;
    g_autoptr(Access) access = access_read(answers->project, err);
    if (!access || !store_answer(access->store, key, text, err))
        return false;
    if (!*text)
        answers->erasures = access->head.erasures;
    return true;
}

/* An erasure may have run while the LLM was answering, and its words must not come back. */
static bool put_entry(ProjectLlmCache *answers, Access *access, LlmEntry entry, fire_error **err)
{
    const Reviews *reviews = answers->reviews;
    const Review *review = reviews ? g_hash_table_lookup(answers->rows, &entry.owner.review) : NULL;
    bool erased = !entry.owner.review && (entry.owner.user || entry.owner.item) &&
                  access->head.erasures != answers->erasures;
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
    ProjectLlmCache *answers = data;
    if (!answers->reviews && is_read_only(answers->project))
        return true;

    g_autoptr(Access) access = access_write(answers->project, err);
    if (!access)
        return false;
    for (size_t e = 0; e < count; e++)
        if (!put_entry(answers, access, entries[e], err))
            return false;
    return transaction_commit(access->transaction, err);
}

void project_llm_cache_init(ProjectLlmCache *answers, fire_project *project, const Reviews *reviews)
{
    *answers = (ProjectLlmCache){{answers, get, put}, project, reviews};
    answers->rows = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t r = 0; reviews && r < reviews->count; r++)
        g_hash_table_insert(answers->rows, &reviews->rows[r].id, &reviews->rows[r]);
}

void project_llm_cache_clear(ProjectLlmCache *answers)
{
    g_clear_pointer(&answers->rows, g_hash_table_unref);
}
