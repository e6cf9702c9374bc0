#include "base/progress.h"
#include "llm/batch.h"
#include "llm/batch_api.h"
#include "llm/dispatch.h"
#include "llm/pack.h"
#include "llm/queue_limit.h"
#include "llm/tickets.h"
#include "llm/uploads.h"

enum {
    MOST_PLACES = 100,
    FULL_FILE_TOKENS = 20 * 1000 * 1000, /* Stands in for the size of an upload with no record. */
};

typedef struct {
    QuestionSet *set;
    GHashTable *files; /* From a file's id to its requests: from a request's name to its Pack. */
    GQueue unbatched, spent;
    const json_t *uploads;
    PendingBatches *pending;
} Collection;

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

/* Puts the question back where it was in its request. False if the ticket names no such place. */
static bool restore_place(Collection *collection, LlmQuestion *question, const json_t *ticket)
{
    const char *file = json_text_at(ticket, "file"), *request = json_text_at(ticket, "request");
    double place = json_number_at(ticket, "place"), places = json_number_at(ticket, "of");
    if (!file || !request || place < 0 || place + 1 > places || places > MOST_PLACES)
        return false;

    GHashTable *requests = g_hash_table_lookup(collection->files, file);
    if (!requests) {
        requests = table_new((GDestroyNotify)pack_free);
        g_hash_table_insert(collection->files, g_strdup(file), requests);
    }
    Pack *pack = g_hash_table_lookup(requests, request);
    if (!pack) {
        pack = pack_new();
        g_hash_table_insert(requests, g_strdup(request), pack);
    }
    pack->quirks = (unsigned)json_integer_value(json_object_get(ticket, "quirks"));
    g_ptr_array_set_size(pack->questions, MAX((int)places, (int)pack->questions->len));
    pack->questions->pdata[(size_t)place] = question;
    return true;
}

static bool sort_by_ticket(Collection *collection, fire_error **err)
{
    for (LlmQuestion *question; (question = g_queue_pop_head(&collection->set->open));) {
        g_autoptr(json_t) ticket = NULL;
        if (!ticket_load(&collection->set->llm->cache, question, &ticket, err))
            return false;
        if (json_flag_at(ticket, "spent"))
            g_queue_push_tail(&collection->spent, question);
        else if (!restore_place(collection, question, ticket))
            g_queue_push_tail(&collection->unbatched, question);
    }
    return true;
}

/* Sets *spent if a question that the result leaves open is not worth another batch. `result` is
 * NULL, or has no response, if the batch ended before the request's turn. */
static bool read_result(QuestionSet *set, Pack *pack, const json_t *result, bool *spent,
                        fire_error **err)
{
    const json_t *response = json_object_get(result, "response");
    const json_t *body = json_object_get(response, "body");
    long status = (long)json_integer_value(json_object_get(response, "status_code"));
    if (status == 0)
        return true;

    g_auto(HttpFailure) failure = http_failure_of_body(status, body);
    if (pack_adapt(set, pack, &failure, body, true))
        return client_keep_quirks(set->llm, pack->quirks, false, err);
    *spent = failure.status != 429;
    g_autofree char *objection = NULL;
    return failure.kind != FAILURE_NONE || pack_take_reply(set, pack, body, true, &objection, err);
}

static bool take_result(Collection *collection, Pack *pack, const char *line, GArray *tickets,
                        fire_error **err)
{
    g_autoptr(json_t) result = line ? json_loads(line, 0, NULL) : NULL;
    bool spent = false;
    if (!read_result(collection->set, pack, result, &spent, err))
        return false;

    for (guint q = 0; q < pack->questions->len; q++) {
        LlmQuestion *question = pack->questions->pdata[q];
        if (!question || question->answer)
            continue;
        g_queue_push_tail(spent ? &collection->spent : &collection->unbatched, question);
        tickets_add(tickets, question, json_pack("{sb}", "spent", spent));
    }
    return true;
}

static bool take_results(Collection *collection, const json_t *batch, GHashTable *requests,
                         fire_error **err)
{
    g_autoptr(GHashTable) results = batch_results(collection->set->llm->endpoint, batch, err);
    if (!results)
        return false;

    g_autoptr(GArray) tickets = tickets_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests);
    for (void *name, *pack; g_hash_table_iter_next(&iterator, &name, &pack);)
        if (!take_result(collection, pack, g_hash_table_lookup(results, name), tickets, err))
            return false;
    return tickets_save(tickets, &collection->set->llm->cache, err);
}

static char *describe_pending(const json_t *batch)
{
    const json_t *counts = json_object_get(batch, "request_counts");
    const char *id = json_text_at(batch, "id"), *status = json_text_at(batch, "status");
    return g_strdup_printf("%s (%s, %.0f of %.0f requests done)", id ? id : "one",
                           status ? status : "unknown", json_number_at(counts, "completed"),
                           json_number_at(counts, "total"));
}

/* A full queue is no failure while there is less that could be sent. */
static bool take_failure(const Llm *llm, const json_t *batch, const json_t *upload, size_t requests,
                         fire_error **err)
{
    const char *message = json_text_at(batch_error(batch), "message");
    g_autofree char *cause =
        g_strconcat("a batch failed: ", message ? message : "it gives no cause", NULL);
    double queued = json_number_at(upload, "queued");
    bool is_least = requests == 1 && queued <= json_number_at(upload, "tokens");
    if (!http_error_is_full_queue(batch_error(batch)) || is_least)
        return endpoint_fail(llm->endpoint, cause, err);

    progress_warn(
        llm->options,
        "the account's queue had no room for a batch, so half as much will be queued at a time");
    return queue_limit_lower(llm, queued > 0 ? queued : FULL_FILE_TOKENS, err);
}

/* An upload that an earlier release made has no record yet. */
static bool mark_unwanted(const Llm *llm, const char *file, const json_t *upload,
                          const json_t *batch, fire_error **err)
{
    if (!upload && !batch)
        return true;
    json_t *members =
        json_pack("{sb ss* ss*}", "unwanted", true, "batch", json_text_at(batch, "id"), "server",
                  batch ? endpoint_name(llm->endpoint) : NULL);
    return uploads_record(&llm->cache, file, members, err);
}

static bool collect_file(Collection *collection, const char *file, GHashTable *requests,
                         fire_error **err)
{
    const Llm *llm = collection->set->llm;
    const json_t *upload = json_object_get(collection->uploads, file);
    g_autoptr(json_t) batch = NULL;
    if (!batch_find(llm->endpoint, json_text_at(upload, "batch"), file, &batch, err))
        return false;
    if (batch && !batch_has_ended(batch)) {
        g_ptr_array_add(collection->pending->descriptions, describe_pending(batch));
        collection->pending->tokens += json_number_at(upload, "tokens");
        return true;
    }
    return take_results(collection, batch, requests, err) &&
           mark_unwanted(llm, file, upload, batch, err) &&
           (!json_text_is(batch, "status", "failed") ||
            take_failure(llm, batch, upload, g_hash_table_size(requests), err));
}

static bool collect_files(Collection *collection, fire_error **err)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, collection->files);
    for (void *file, *requests; g_hash_table_iter_next(&iterator, &file, &requests);)
        if (!collect_file(collection, file, requests, err))
            return false;
    return true;
}

static bool delete_uploads(const Llm *llm, fire_error **err)
{
    g_autofree char *remaining = uploads_delete_unwanted(&llm->cache, llm->options, err);
    if (remaining && *remaining)
        progress_warn(llm->options, "%s FIRE tries again at the next erasure or reading.",
                      remaining);
    return remaining != NULL;
}

static int by_number(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    return (a > b) - (a < b);
}

static void reopen(QuestionSet *set, GQueue *questions)
{
    g_queue_sort(questions, by_number, NULL);
    set->open = *questions;
    g_queue_init(questions);
}

static bool collect(Collection *collection, fire_error **err)
{
    if (!sort_by_ticket(collection, err))
        return false;

    bool collected = collect_files(collection, err);
    if (!delete_uploads(collection->set->llm, err) || !collected)
        return false;

    reopen(collection->set, &collection->spent);
    if (!dispatch(collection->set, 1, err))
        return false;
    reopen(collection->set, &collection->unbatched);
    return true;
}

bool batch_collect(QuestionSet *set, PendingBatches *pending, fire_error **err)
{
    g_autoptr(GHashTable) files = table_new((GDestroyNotify)g_hash_table_unref);
    g_autoptr(json_t) uploads = uploads_load(&set->llm->cache, err);
    Collection collection = {set, files, .uploads = uploads, .pending = pending};
    bool ok = uploads && collect(&collection, err);
    g_queue_clear(&collection.unbatched);
    g_queue_clear(&collection.spent);
    return ok;
}
