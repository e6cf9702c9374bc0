/* Each question in a batch has a ticket in the cache: {"file", "request", "place", "of"}. So the
 * later command need not ask the same questions in the same order, and erasing a review leaves
 * nothing behind. Once the question has had a useless reply, the ticket is {"spent": true}, and it
 * is never batched again, for that could go on for ever. */
#include "llm/batch.h"

#include "llm/batch_api.h"
#include "llm/dispatch.h"
#include "llm/pack.h"

enum { MOST_REQUESTS = 50000, MOST_BYTES = 100 * 1000 * 1000, MOST_PLACES = 100 };

static const char TICKET[] = "ticket", BATCH_OF_FILE[] = "batch of";

/* Entries of the cache that own their text. */

static void entry_clear(void *entry)
{
    g_free((char *)((LlmEntry *)entry)->key);
    g_free((char *)((LlmEntry *)entry)->text);
}

static GArray *entries_new(void)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(LlmEntry));
    g_array_set_clear_func(entries, entry_clear);
    return entries;
}

/* Takes over `value`. */
static void add_entry(GArray *entries, const char *kind, const char *name, json_t *value,
                      LlmOwner owner)
{
    char key[KEY_SIZE];
    question_set_key(kind, name, key);
    LlmEntry entry = {g_strdup(key), json_to_line(value), owner};
    g_array_append_val(entries, entry);
    json_decref(value);
}

static bool save_entries(const QuestionSet *set, const GArray *entries, fire_error **err)
{
    return question_set_save(set, (const LlmEntry *)entries->data, entries->len, err);
}

static bool load_entry(const QuestionSet *set, const char *kind, const char *name, json_t **value,
                       fire_error **err)
{
    char key[KEY_SIZE];
    question_set_key(kind, name, key);
    return question_set_load(set, key, value, err);
}

/* Sending */

/* Writes a line for each pack that the file and the budget have room for. */
static bool fill_file(QuestionSet *set, GString *lines, GPtrArray *packs, fire_error **err)
{
    Ledger *ledger = &set->llm->ledger;
    while (set->open.length > 0 && packs->len < MOST_REQUESTS && lines->len < MOST_BYTES) {
        g_autoptr(Pack) pack = pack_next(set, pack_most(set));
        Tokens worst;
        json_t *request = pack_request(set, pack, &worst, err);
        if (!request)
            return false;

        g_autofree char *name = g_strdup_printf("%u", packs->len);
        g_autoptr(json_t) line = json_pack("{ss ss ss so}", "custom_id", name, "method", "POST",
                                           "url", "/v1/chat/completions", "body", request);
        if (!ledger_reserve(ledger, ledger_price(ledger, worst, true))) {
            g_queue_clear(&set->open);
            return packs->len > 0 || ledger_refuse(ledger, question_set_left(set), err);
        }
        g_autofree char *text = json_to_line(line);
        g_string_append_printf(lines, "%s\n", text);
        g_ptr_array_add(packs, g_steal_pointer(&pack));
    }
    return true;
}

static bool save_tickets(const QuestionSet *set, const char *file, const GPtrArray *packs,
                         fire_error **err)
{
    g_autoptr(GArray) tickets = entries_new();
    for (guint p = 0; p < packs->len; p++) {
        const GPtrArray *questions = ((Pack *)packs->pdata[p])->questions;
        g_autofree char *request = g_strdup_printf("%u", p);
        for (guint q = 0; q < questions->len; q++) {
            const LlmQuestion *question = questions->pdata[q];
            json_t *ticket = json_pack("{ss ss si si}", "file", file, "request", request, "place",
                                       (int)q, "of", (int)questions->len);
            add_entry(tickets, TICKET, question->key, ticket, question->owner);
        }
    }
    return save_entries(set, tickets, err);
}

/* The tickets are saved before the batch starts, so a kill in between cannot lose it. */
static bool send_file(QuestionSet *set, GPtrArray *pending, fire_error **err)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GPtrArray) packs = g_ptr_array_new_with_free_func((GDestroyNotify)pack_free);
    if (!fill_file(set, lines, packs, err))
        return false;

    const Endpoint *endpoint = set->llm->endpoint;
    g_autofree char *file = batch_upload(endpoint, lines->str, err);
    if (!file || !save_tickets(set, file, packs, err))
        return false;
    g_autofree char *id = batch_create(endpoint, file, err);
    if (!id)
        return false;

    g_ptr_array_add(pending, g_strdup_printf("%s (sent now, with %u requests)", id, packs->len));
    g_autoptr(GArray) entries = entries_new();
    add_entry(entries, BATCH_OF_FILE, file, json_pack("{ss}", "id", id), (LlmOwner){0});
    return save_entries(set, entries, err);
}

bool batch_send(QuestionSet *set, GPtrArray *pending, fire_error **err)
{
    if (!set->llm->cache.put)
        return fail(err, FIRE_BAD_INPUT, "--llm-batch needs a project, to note its batches in");
    while (set->open.length > 0)
        if (!send_file(set, pending, err))
            return false;
    return true;
}

/* Collecting */

typedef struct {
    QuestionSet *set;
    GHashTable *files; /* From a file's id to its requests: from a request's name to its Pack. */
    GQueue unbatched, spent;
    GPtrArray *pending;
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
    g_ptr_array_set_size(pack->questions, MAX((int)places, (int)pack->questions->len));
    pack->questions->pdata[(size_t)place] = question;
    return true;
}

static bool sort_by_ticket(Collection *collection, fire_error **err)
{
    for (LlmQuestion *question; (question = g_queue_pop_head(&collection->set->open));) {
        g_autoptr(json_t) ticket = NULL;
        if (!load_entry(collection->set, TICKET, question->key, &ticket, err))
            return false;
        if (json_flag_at(ticket, "spent"))
            g_queue_push_tail(&collection->spent, question);
        else if (!restore_place(collection, question, ticket))
            g_queue_push_tail(&collection->unbatched, question);
    }
    return true;
}

/* `line` is NULL, or has no response, if the batch ended before the request's turn. */
static bool take_result(Collection *collection, const Pack *pack, const char *line, GArray *tickets,
                        fire_error **err)
{
    g_autoptr(json_t) result = line ? json_loads(line, 0, NULL) : NULL;
    const json_t *response = json_object_get(result, "response");
    const json_t *body = json_object_get(response, "body");
    long status = (long)json_integer_value(json_object_get(response, "status_code"));

    g_autofree char *objection = NULL;
    if (status == 200 && !pack_take_reply(collection->set, pack, body, true, &objection, err))
        return false;
    g_auto(HttpFailure) failure = http_failure_of_body(status, body);
    collection->set->llm->quirks |= failure.quirks;
    bool spent = status != 0 && !failure.quirks && status != 429;

    for (guint q = 0; q < pack->questions->len; q++) {
        LlmQuestion *question = pack->questions->pdata[q];
        if (!question || question->answer)
            continue;
        g_queue_push_tail(spent ? &collection->spent : &collection->unbatched, question);
        add_entry(tickets, TICKET, question->key, json_pack("{sb}", "spent", spent),
                  question->owner);
    }
    return true;
}

static bool take_results(Collection *collection, const json_t *batch, GHashTable *requests,
                         fire_error **err)
{
    g_autoptr(GHashTable) results = batch_results(collection->set->llm->endpoint, batch, err);
    if (!results)
        return false;

    g_autoptr(GArray) tickets = entries_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, requests);
    for (void *name, *pack; g_hash_table_iter_next(&iterator, &name, &pack);)
        if (!take_result(collection, pack, g_hash_table_lookup(results, name), tickets, err))
            return false;
    return save_entries(collection->set, tickets, err);
}

static char *describe_pending(const json_t *batch)
{
    const json_t *counts = json_object_get(batch, "request_counts");
    const char *id = json_text_at(batch, "id"), *status = json_text_at(batch, "status");
    return g_strdup_printf("%s (%s, %.0f of %.0f requests done)", id ? id : "one",
                           status ? status : "unknown", json_number_at(counts, "completed"),
                           json_number_at(counts, "total"));
}

static bool collect_file(Collection *collection, const char *file, GHashTable *requests,
                         fire_error **err)
{
    const Endpoint *endpoint = collection->set->llm->endpoint;
    g_autoptr(json_t) note = NULL;
    g_autoptr(json_t) batch = NULL;
    if (!load_entry(collection->set, BATCH_OF_FILE, file, &note, err) ||
        !batch_find(endpoint, json_text_at(note, "id"), file, &batch, err))
        return false;
    if (batch && !batch_has_ended(batch)) {
        g_ptr_array_add(collection->pending, describe_pending(batch));
        return true;
    }
    if (!take_results(collection, batch, requests, err))
        return false;
    if (!batch_failure(batch))
        return true;
    g_autofree char *cause = g_strconcat("a batch failed: ", batch_failure(batch), NULL);
    return endpoint_fail(endpoint, cause, err);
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

    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, collection->files);
    for (void *file, *requests; g_hash_table_iter_next(&iterator, &file, &requests);)
        if (!collect_file(collection, file, requests, err))
            return false;

    reopen(collection->set, &collection->spent);
    if (!dispatch(collection->set, 1, err))
        return false;
    reopen(collection->set, &collection->unbatched);
    return true;
}

bool batch_collect(QuestionSet *set, GPtrArray *pending, fire_error **err)
{
    g_autoptr(GHashTable) files = table_new((GDestroyNotify)g_hash_table_unref);
    Collection collection = {set, files, .pending = pending};
    bool ok = collect(&collection, err);
    g_queue_clear(&collection.unbatched);
    g_queue_clear(&collection.spent);
    return ok;
}
