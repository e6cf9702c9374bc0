#include "llm/batch.h"
#include "llm/batch_api.h"
#include "llm/dispatch.h"
#include "llm/pack.h"
#include "llm/queue_limit.h"
#include "llm/tickets.h"
#include "llm/uploads.h"

enum { MOST_REQUESTS = 50000, MOST_BYTES = 100 * 1000 * 1000 };

typedef struct {
    GString *lines;
    GPtrArray *packs; /* One for each line. */
    double tokens;    /* Of the prompts. */
    bool is_last;     /* The budget or the queue has room for no more. */
} BatchFile;

static void add_line(BatchFile *file, Pack *pack, json_t *request)
{
    g_autofree char *name = g_strdup_printf("%u", file->packs->len);
    g_autoptr(json_t) line = json_pack("{ss ss ss sO}", "custom_id", name, "method", "POST", "url",
                                       "/v1/chat/completions", "body", request);
    g_autofree char *text = json_to_line(line);
    g_string_append_printf(file->lines, "%s\n", text);
    g_ptr_array_add(file->packs, pack);
    file->tokens += pack->expected.input;
}

/* An empty queue takes one request whatever its size, so that the server has the last word. */
static bool fill_file(QuestionSet *set, BatchFile *file, double queued, double limit,
                      fire_error **err)
{
    Ledger *ledger = &set->llm->ledger;
    while (set->open.length > 0 && file->packs->len < MOST_REQUESTS &&
           file->lines->len < MOST_BYTES) {
        g_autoptr(Pack) pack = pack_next(set, pack_most(set));
        Tokens worst;
        g_autoptr(json_t) request = pack_request(set, pack, &worst, err);
        if (!request)
            return false;

        double ahead = queued + file->tokens;
        file->is_last = (ahead > 0 && ahead + pack->expected.input > limit) ||
                        !ledger_reserve(ledger, ledger_price(ledger, worst, true));
        if (file->is_last)
            return ahead > 0 || ledger_refuse(ledger, question_set_left(set), err);
        add_line(file, g_steal_pointer(&pack), request);
    }
    return true;
}

static GArray *tickets_of(const BatchFile *file, const char *file_id)
{
    GArray *tickets = tickets_new();
    for (guint p = 0; p < file->packs->len; p++) {
        const Pack *pack = file->packs->pdata[p];
        g_autofree char *request = g_strdup_printf("%u", p);
        for (guint q = 0; q < pack->questions->len; q++)
            tickets_add(tickets, pack->questions->pdata[q],
                        json_pack("{ss ss si si si}", "file", file_id, "request", request, "place",
                                  (int)q, "of", (int)pack->questions->len, "quirks",
                                  (int)pack->quirks));
    }
    return tickets;
}

/* All is saved before the batch starts, so a kill in between cannot lose it. */
static char *upload(const Llm *llm, const BatchFile *file, double queued, fire_error **err)
{
    g_autofree char *id = batch_upload(llm->endpoint, file->lines->str, err);
    if (!id)
        return NULL;
    g_autoptr(GArray) tickets = tickets_of(file, id);
    json_t *record = json_pack("{ss si sf sf}", "server", endpoint_name(llm->endpoint), "tickets",
                               (int)tickets->len, "tokens", file->tokens, "queued", queued);
    bool saved =
        uploads_record(&llm->cache, id, record, err) && tickets_save(tickets, &llm->cache, err);
    return saved ? g_steal_pointer(&id) : NULL;
}

static bool send_file(const Llm *llm, const BatchFile *file, PendingBatches *pending,
                      fire_error **err)
{
    pending->tokens += file->tokens;
    g_autofree char *file_id = upload(llm, file, pending->tokens, err);
    if (!file_id)
        return false;

    bool queue_is_full = false;
    g_autofree char *id = batch_create(llm->endpoint, file_id, &queue_is_full, err);
    if (queue_is_full && queue_limit_lower(llm, pending->tokens, err))
        error_prefix(err,
                     "the account's queue is full, so the same command will send half as much");
    if (!id)
        return false;
    g_ptr_array_add(pending->descriptions,
                    g_strdup_printf("%s (sent now, with %u requests)", id, file->packs->len));
    return uploads_record(&llm->cache, file_id, json_pack("{ss}", "batch", id), err);
}

/* A batch takes hours to show a wrong model or a quirk, and may bill for it. One question, asked
 * directly, shows both at once. If it fails it joins the batch: some models take nothing else. */
static bool ask_one_directly(QuestionSet *set, fire_error **err)
{
    LlmQuestion *question = g_queue_pop_head(&set->open);
    GQueue others = set->open;
    g_queue_init(&set->open);
    g_queue_push_tail(&set->open, question);
    size_t failed = set->failed;
    bool ok = dispatch(set, 1, err);

    g_queue_clear(&set->open);
    set->open = others;
    if (set->failed > failed) {
        set->failed--;
        set->llm->ledger.failed--;
        g_queue_push_head(&set->open, question);
    }
    return ok;
}

bool batch_send(QuestionSet *set, PendingBatches *pending, fire_error **err)
{
    Llm *llm = set->llm;
    if (!llm->cache.put)
        return fail(err, FIRE_BAD_INPUT, "--llm-batch needs a project, to note its batches in");
    double limit;
    if (!queue_limit_load(llm, &limit, err) ||
        (set->open.length > 0 && !llm->has_replied && !ask_one_directly(set, err)))
        return false;

    for (bool has_room = true; has_room && set->open.length > 0;) {
        g_autoptr(GString) lines = g_string_new(NULL);
        g_autoptr(GPtrArray) packs = g_ptr_array_new_with_free_func((GDestroyNotify)pack_free);
        BatchFile file = {lines, packs};
        if (!fill_file(set, &file, pending->tokens, limit, err) ||
            (packs->len > 0 && !send_file(llm, &file, pending, err)))
            return false;
        has_room = !file.is_last;
    }
    return pending->descriptions->len > 0 || queue_limit_forget(llm, err);
}
