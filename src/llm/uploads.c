#include "llm/uploads.h"

#include "llm/batch_api.h"
#include "llm/cache_json.h"

static const char UPLOADS[] = "uploads";

json_t *uploads_load(const LlmCache *cache, fire_error **err)
{
    g_autoptr(json_t) uploads = NULL;
    if (!cache_load(cache, UPLOADS, "", &uploads, err))
        return NULL;
    return json_is_object(uploads) ? g_steal_pointer(&uploads) : json_object();
}

bool uploads_record(const LlmCache *cache, const char *file, json_t *members, fire_error **err)
{
    g_autoptr(json_t) record = members;
    g_autoptr(json_t) uploads = uploads_load(cache, err);
    if (!uploads)
        return false;
    if (record) {
        json_object_update_missing(record, json_object_get(uploads, file));
        json_object_set(uploads, file, record);
    } else {
        json_object_del(uploads, file);
    }
    return cache_save(cache, UPLOADS, "", uploads, err);
}

/* A batch that is being cancelled may yet write results, so its deletion is not complete. */
static bool delete_at(const Endpoint *endpoint, const char *file, const char *id, fire_error **err)
{
    g_autoptr(json_t) batch = NULL;
    if (!batch_cancel(endpoint, id, file, &batch, err) || !batch_delete_file(endpoint, file, err) ||
        !batch_delete_file(endpoint, json_text_at(batch, "output_file_id"), err) ||
        !batch_delete_file(endpoint, json_text_at(batch, "error_file_id"), err))
        return false;
    return !batch || batch_has_ended(batch) ||
           fail(
               err, FIRE_BACKEND,
               "the file is deleted, but its batch is still being cancelled, and may leave results");
}

/* The key goes only where the user says, never to an address that a project file names. */
static bool delete_upload(const char *file, const json_t *record, const fire_options *options,
                          fire_error **err)
{
    g_autoptr(Endpoint) endpoint = endpoint_new(options, err);
    if (!endpoint)
        return false;
    if (!json_text_is(record, "server", endpoint_name(endpoint)))
        return fail(err, FIRE_BAD_INPUT, "--llm-url or OPENAI_BASE_URL must name that server");
    return delete_at(endpoint, file, json_text_at(record, "batch"), err);
}

char *uploads_delete_unwanted(const LlmCache *cache, const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) uploads = uploads_load(cache, err);
    if (!uploads)
        return NULL;

    g_autoptr(GString) remaining = g_string_new(NULL);
    const char *file;
    json_t *record;
    json_object_foreach (uploads, file, record) {
        if (!json_flag_at(record, "unwanted") || !json_text_at(record, "server"))
            continue;
        g_autoptr(fire_error) trouble = NULL;
        if (!delete_upload(file, record, options, &trouble))
            g_string_append_printf(remaining, "%s%s may still hold reviews from the upload %s: %s.",
                                   remaining->len ? " " : "", json_text_at(record, "server"), file,
                                   fire_error_get_message(trouble));
        else if (!uploads_record(cache, file, NULL, err))
            return NULL;
    }
    return g_strdup(remaining->str);
}
