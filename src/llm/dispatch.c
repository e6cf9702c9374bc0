/* A question has up to three chances: in a pack, alone, and alone with our objection to its last
 * answer. Apart from that, each request is repeated while the server has passing trouble. */
#include "llm/dispatch.h"

#include "base/progress.h"
#include "llm/pack.h"
#include "llm/reply.h"

enum {
    POLL_MILLISECONDS = 100,
    ENOUGH_FAILURES = 10, /* To judge that most questions will fail. */

    /* Requests in a row that may get no reply. A resumed run starts with those that failed the
     * last time, so a model that has ever answered gets more. */
    MOST_LOST_AT_FIRST = 2,
    MOST_LOST = 20,

    MOST_UNREACHED_AT_FIRST = 3, /* Before any reply it is probably a wrong address. */
};

typedef struct {
    Pack *pack;
    double reserved; /* Dollars. */
    int failures;
    size_t replies_seen; /* The dispatcher's count at its last failure. */
    gint64 not_before;
} Job;

typedef struct {
    QuestionSet *set;
    HttpPool *pool;
    GQueue waiting, in_flight; /* Of Job. */
    size_t most;               /* Questions to a request. */
    int pack_record;           /* Packs that were of use, less those that were not. */
    size_t replies, lost;
    gint64 started, paused_until;
    fire_error *stop; /* Once this is set, nothing more is sent. */
} Dispatcher;

static Job *job_new(Pack *pack)
{
    Job *job = g_new(Job, 1);
    *job = (Job){pack};
    return job;
}

static void job_free(void *job)
{
    pack_free(((Job *)job)->pack);
    g_free(job);
}

/* Sending */

static bool send_job(Dispatcher *dispatcher, Job *job)
{
    Llm *llm = dispatcher->set->llm;
    Tokens worst;
    g_autoptr(json_t) request = pack_request(dispatcher->set, job->pack, &worst, &dispatcher->stop);
    if (!request)
        return false;

    job->reserved = ledger_price(&llm->ledger, worst, false);
    if (!ledger_reserve(&llm->ledger, job->reserved)) {
        /* Replies under way will cost less than was set aside for them. */
        if (dispatcher->in_flight.length == 0)
            ledger_refuse(&llm->ledger, question_set_left(dispatcher->set), &dispatcher->stop);
        return false;
    }
    g_autofree char *body = json_to_line(request);
    EndpointCall call = {.path = "chat/completions", body, "application/json"};
    return endpoint_start(llm->endpoint, dispatcher->pool, &call, job, &dispatcher->stop);
}

/* A job that waits to be repeated keeps its place, so that trouble slows the sending down. */
static void send_more(Dispatcher *dispatcher)
{
    QuestionSet *set = dispatcher->set;
    size_t places = options_integer(set->llm->options, OPT_LLM_CONCURRENCY);
    while (dispatcher->waiting.length + dispatcher->in_flight.length < places && set->open.length)
        g_queue_push_tail(&dispatcher->waiting, job_new(pack_next(set, dispatcher->most)));

    gint64 now = g_get_monotonic_time();
    for (GList *link = dispatcher->waiting.head, *next; link; link = next) {
        next = link->next;
        Job *job = link->data;
        if (dispatcher->in_flight.length >= places || now < dispatcher->paused_until)
            return;
        if (now < job->not_before) {
            places--;
            continue;
        }
        if (!send_job(dispatcher, job))
            return;
        g_queue_delete_link(&dispatcher->waiting, link);
        g_queue_push_tail(&dispatcher->in_flight, job);
    }
}

/* Receiving */

static void ask_alone(Dispatcher *dispatcher, LlmQuestion *question, const char *objection)
{
    Pack *pack = pack_new();
    g_ptr_array_add(pack->questions, question);
    pack->objection = g_strdup(objection);
    g_queue_push_head(&dispatcher->waiting, job_new(pack));
}

/* A model that cannot keep numbered questions apart is soon sent them one by one. */
static void unpack(Dispatcher *dispatcher, const Pack *pack)
{
    size_t unanswered = 0;
    for (size_t q = pack->questions->len; q-- > 0;) {
        LlmQuestion *question = pack->questions->pdata[q];
        if (!question->answer) {
            ask_alone(dispatcher, question, NULL);
            unanswered++;
        }
    }
    dispatcher->pack_record += 2 * unanswered > pack->questions->len ? -1 : 1;
    if (dispatcher->pack_record < -1)
        dispatcher->most = MIN(dispatcher->most, pack->questions->len / 2);
}

static void take_reply(Dispatcher *dispatcher, const Pack *pack, const json_t *completion)
{
    dispatcher->replies++;
    dispatcher->lost = 0;

    g_autofree char *objection = NULL;
    if (!pack_take_reply(dispatcher->set, pack, completion, false, &objection, &dispatcher->stop))
        return;
    if (!reply_is_cut_by_reasoning(completion) &&
        !client_keep_quirks(dispatcher->set->llm, pack->quirks, true, &dispatcher->stop))
        return;
    if (pack->questions->len > 1)
        unpack(dispatcher, pack);
    else if (objection && !pack->objection)
        ask_alone(dispatcher, pack->questions->pdata[0], objection);
    else if (objection)
        question_set_give_up(dispatcher->set, objection);
}

/* One review may be what the server chokes on, so a lost request does not yet stop the rest. */
static void take_loss(Dispatcher *dispatcher, const Pack *pack, const HttpFailure *failure)
{
    QuestionSet *set = dispatcher->set;
    g_autoptr(fire_error) loss = NULL;
    endpoint_fail(set->llm->endpoint, failure->cause, &loss);

    bool has_worked = dispatcher->replies + set->cached > 0;
    size_t most_lost = has_worked ? MOST_LOST : MIN(MOST_LOST_AT_FIRST, set->distinct);
    if (failure->kind == FAILURE_FATAL || failure->kind == FAILURE_BUSY ||
        (failure->kind != FAILURE_FLAGGED && ++dispatcher->lost >= most_lost))
        error_propagate(&dispatcher->stop, g_steal_pointer(&loss));
    else if (pack->questions->len > 1)
        unpack(dispatcher, pack);
    else
        question_set_give_up(set, fire_error_get_message(loss));
}

/* Whether to send the job again; if so, it is told when. */
static bool plan_repeat(Dispatcher *dispatcher, Job *job, const HttpFailure *failure,
                        bool unreachable)
{
    /* A server that answers others is busy, not broken, however often this job is unlucky. */
    if (failure->kind == FAILURE_BUSY && dispatcher->replies > job->replies_seen)
        job->failures = 0;
    job->replies_seen = dispatcher->replies;

    double delay = http_failure_delay(failure, ++job->failures);
    if (delay < 0 ||
        (unreachable && dispatcher->replies == 0 && job->failures >= MOST_UNREACHED_AT_FIRST))
        return false;
    job->not_before = g_get_monotonic_time() + (gint64)(delay * G_USEC_PER_SEC);
    if (failure->kind == FAILURE_BUSY)
        dispatcher->paused_until = MAX(dispatcher->paused_until, job->not_before);
    return true;
}

static void receive(Dispatcher *dispatcher, const HttpResponse *response)
{
    Job *job = response->tag;
    g_queue_remove(&dispatcher->in_flight, job);

    /* A request whose reply was lost on the way may still be billed. */
    if (response->status != 0 || response->unreachable)
        ledger_release(&dispatcher->set->llm->ledger, job->reserved);

    g_autoptr(json_t) body =
        json_loadb(response->body->str, response->body->len, JSON_DECODE_ANY, NULL);
    g_auto(HttpFailure) failure = http_failure_of(response, body);
    if (failure.kind != FAILURE_NONE && json_is_object(json_object_get(body, "usage")))
        ledger_charge(&dispatcher->set->llm->ledger, reply_tokens(body, (Tokens){0}), false);
    if (pack_adapt(dispatcher->set, job->pack, &failure, body, false) ||
        plan_repeat(dispatcher, job, &failure, response->unreachable)) {
        g_queue_push_head(&dispatcher->waiting, job);
        return;
    }
    if (failure.kind == FAILURE_NONE)
        take_reply(dispatcher, job->pack, body);
    else
        take_loss(dispatcher, job->pack, &failure);
    job_free(job);
    question_set_check_failures(dispatcher->set, ENOUGH_FAILURES, &dispatcher->stop);
}

/* Progress */

static char *describe_pace(const Dispatcher *dispatcher)
{
    const QuestionSet *set = dispatcher->set;
    double cost = set->llm->ledger.cost;
    size_t settled = set->answered + set->failed;
    if (settled == 0)
        return g_strdup_printf("$%.4f spent", cost);

    double elapsed = (double)(g_get_monotonic_time() - dispatcher->started) / G_USEC_PER_SEC;
    double left = elapsed / (double)settled * (double)question_set_left(set);
    if (left < 100)
        return g_strdup_printf("$%.4f spent, %.0f s left", cost, left);
    return g_strdup_printf("$%.4f spent, %.0f min left", cost, left / 60);
}

static void report(Dispatcher *dispatcher)
{
    const QuestionSet *set = dispatcher->set;
    const fire_options *options = set->llm->options;
    g_autofree char *pace = describe_pace(dispatcher);
    if (!progress_report_note(options, set->task->stage, set->distinct - question_set_left(set),
                              set->distinct, pace, &dispatcher->stop) &&
        dispatcher->in_flight.length > 0)
        progress_warn(options, "waiting for the replies under way, which are paid for");
}

bool dispatch(QuestionSet *set, size_t most, fire_error **err)
{
    g_autoptr(HttpPool) pool = http_pool_new();
    Dispatcher dispatcher = {set, pool, .most = most, .started = g_get_monotonic_time()};
    while (dispatcher.in_flight.length > 0 ||
           (!dispatcher.stop && dispatcher.waiting.length + set->open.length > 0)) {
        if (!dispatcher.stop)
            report(&dispatcher);
        if (!dispatcher.stop)
            send_more(&dispatcher);
        g_autoptr(HttpResponse) response = http_pool_next(pool, POLL_MILLISECONDS);
        if (response)
            receive(&dispatcher, response);
    }
    g_queue_clear_full(&dispatcher.waiting, job_free);
    return !dispatcher.stop || error_propagate(err, dispatcher.stop);
}
