#include "llm/batch_api.h"

#define BOUNDARY "fire-batch" /* No line of JSON starts like it. */

static const char SENDING[] = "sending a batch", COLLECTING[] = "collecting a batch",
                  DELETING[] = "deleting an upload";

static json_t *call_for_json(const Endpoint *endpoint, const EndpointCall *call, fire_error **err)
{
    g_autoptr(GString) body = endpoint_call(endpoint, call, err);
    if (!body)
        return NULL;
    g_autofree char *text = endpoint_redact(endpoint, body->str);
    json_t *object = json_loads(text, 0, NULL);
    if (!object)
        endpoint_fail(endpoint, "its Batch API did not answer in JSON", err);
    return object;
}

static char *call_for_id(const Endpoint *endpoint, const EndpointCall *call, fire_error **err)
{
    g_autoptr(fire_error) trouble = NULL;
    g_autoptr(json_t) object = call_for_json(endpoint, call, &trouble);
    if (json_text_at(object, "id"))
        return g_strdup(json_text_at(object, "id"));

    if (trouble && fire_error_get_kind(trouble) != FIRE_NOT_FOUND)
        error_propagate(err, g_steal_pointer(&trouble));
    else
        endpoint_fail(endpoint, "it has no Batch API; leave out --llm-batch", err);
    return NULL;
}

char *batch_upload(const Endpoint *endpoint, const char *lines, fire_error **err)
{
    g_autofree char *form = g_strconcat(
        "--" BOUNDARY "\r\nContent-Disposition: form-data; name=\"purpose\"\r\n\r\nbatch\r\n"
        "--" BOUNDARY
        "\r\nContent-Disposition: form-data; name=\"file\"; filename=\"fire.jsonl\"\r\n"
        "Content-Type: application/jsonl\r\n\r\n",
        lines, "\r\n--" BOUNDARY "--\r\n", NULL);
    EndpointCall call = {SENDING, "files", form, "multipart/form-data; boundary=" BOUNDARY};
    return call_for_id(endpoint, &call, err);
}

char *batch_create(const Endpoint *endpoint, const char *file, bool *queue_is_full,
                   fire_error **err)
{
    g_autoptr(json_t) order = json_pack("{ss ss ss}", "input_file_id", file, "endpoint",
                                        "/v1/chat/completions", "completion_window", "24h");
    g_autofree char *body = json_to_line(order);
    EndpointCall call = {SENDING, "batches", body, "application/json", .once = true};
    call.queue_is_full = queue_is_full;
    return call_for_id(endpoint, &call, err);
}

static char *path_with(const char *before, const char *id, const char *after)
{
    g_autofree char *escaped = g_uri_escape_string(id, NULL, FALSE);
    return g_strconcat(before, escaped, after, NULL);
}

/* What the server no longer has is no failure: it can only be asked for afresh. */
static bool ignore_not_found(fire_error *trouble, fire_error **err)
{
    if (trouble && fire_error_get_kind(trouble) != FIRE_NOT_FOUND)
        return error_propagate(err, trouble);
    fire_error_free(trouble);
    return true;
}

static json_t *batch_of_file(const json_t *list, const char *file)
{
    const json_t *batches = json_object_get(list, "data");
    for (size_t b = 0; b < json_array_size(batches); b++)
        if (json_text_is(json_array_get(batches, b), "input_file_id", file))
            return json_array_get(batches, b);
    return NULL;
}

static bool find(const Endpoint *endpoint, EndpointCall call, const char *id, const char *file,
                 json_t **batch, fire_error **err)
{
    g_autofree char *path = id ? path_with("batches/", id, "") : g_strdup("batches?limit=100");
    call.path = path;
    fire_error *trouble = NULL;
    g_autoptr(json_t) found = call_for_json(endpoint, &call, &trouble);
    *batch = json_incref(id ? found : batch_of_file(found, file));
    return ignore_not_found(trouble, err);
}

bool batch_find(const Endpoint *endpoint, const char *id, const char *file, json_t **batch,
                fire_error **err)
{
    return find(endpoint, (EndpointCall){COLLECTING}, id, file, batch, err);
}

bool batch_cancel(const Endpoint *endpoint, const char *id, const char *file, json_t **batch,
                  fire_error **err)
{
    EndpointCall call = {DELETING, .brief = true};
    if (!find(endpoint, call, id, file, batch, err))
        return false;
    if (!json_text_at(*batch, "id") || batch_has_ended(*batch))
        return true;

    /* A batch that is ending by itself refuses. Either way, its status says what is left to do. */
    g_autofree char *path = path_with("batches/", json_text_at(*batch, "id"), "/cancel");
    call = (EndpointCall){DELETING, path, "", "application/json", .brief = true};
    g_autoptr(json_t) cancelled = call_for_json(endpoint, &call, NULL);
    json_object_update(*batch, cancelled);
    return true;
}

bool batch_delete_file(const Endpoint *endpoint, const char *file, fire_error **err)
{
    if (!file)
        return true;
    g_autofree char *path = path_with("files/", file, "");
    fire_error *trouble = NULL;
    g_autoptr(GString) reply = endpoint_call(
        endpoint, &(EndpointCall){DELETING, path, .method = "DELETE", .brief = true}, &trouble);
    return reply || ignore_not_found(trouble, err);
}

bool batch_has_ended(const json_t *batch)
{
    static const char *const ends[] = {"completed", "expired", "cancelled", "failed", NULL};
    const char *status = json_text_at(batch, "status");
    return status && g_strv_contains(ends, status);
}

const json_t *batch_error(const json_t *batch)
{
    return json_array_get(json_object_get(json_object_get(batch, "errors"), "data"), 0);
}

static bool add_results(const Endpoint *endpoint, const char *file, GHashTable *results,
                        fire_error **err)
{
    if (!file)
        return true;
    g_autofree char *path = path_with("files/", file, "/content");
    fire_error *trouble = NULL;
    g_autoptr(GString) body = endpoint_call(endpoint, &(EndpointCall){COLLECTING, path}, &trouble);
    if (!body)
        return ignore_not_found(trouble, err);

    char *rest = NULL;
    for (char *line = strtok_r(body->str, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        g_autoptr(json_t) result = json_loads(line, 0, NULL);
        const char *request = json_text_at(result, "custom_id");
        if (request)
            g_hash_table_insert(results, g_strdup(request), g_strdup(line));
    }
    return true;
}

GHashTable *batch_results(const Endpoint *endpoint, const json_t *batch, fire_error **err)
{
    g_autoptr(GHashTable) results = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!add_results(endpoint, json_text_at(batch, "error_file_id"), results, err) ||
        !add_results(endpoint, json_text_at(batch, "output_file_id"), results, err))
        return NULL;
    return g_steal_pointer(&results);
}
