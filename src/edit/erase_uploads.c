/* Each review in an upload has a ticket in the LLM's cache, which is erased with the review. So an
 * upload with fewer tickets than it began with holds erased words, however they came to be erased,
 * and even if that erasure was cut short. */
#include "edit/erase_uploads.h"

#include "llm/uploads.h"
#include "project/access.h"
#include "project/llm_cache.h"
#include "store/llm_cache.h"

static const char DELETED[] = "A batch that held these reviews is deleted from the LLM's provider, "
                              "so the next fit sends its others again.";

static bool count_tickets(fire_project *project, const char *file, int64_t *count, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && store_count_tickets(access->store, file, count, err);
}

static bool mark_unwanted(fire_project *project, const LlmCache *cache, bool *any, fire_error **err)
{
    g_autoptr(json_t) uploads = uploads_load(cache, err);
    const char *file;
    json_t *record;
    json_object_foreach (uploads, file, record) {
        int64_t tickets;
        if (!count_tickets(project, file, &tickets, err))
            return false;
        if (json_flag_at(record, "unwanted") ||
            (double)tickets >= json_number_at(record, "tickets"))
            continue;
        *any = true;
        if (!uploads_record(cache, file, json_pack("{sb}", "unwanted", true), err))
            return false;
    }
    return uploads != NULL;
}

char *erase_uploads(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(LlmCache) cache = llm_cache_new(project, 0, NULL);
    bool any = false;
    if (!mark_unwanted(project, cache, &any, err))
        return NULL;
    g_autofree char *remaining = uploads_delete_unwanted(cache, options, err);
    if (!remaining)
        return NULL;
    if (*remaining)
        return g_strconcat(remaining, " Erase again to finish.", NULL);
    return g_strdup(any ? DELETED : "");
}
