#include "llm/pack.h"

#include "base/json_schema.h"
#include "llm/quirks.h"
#include "llm/reply.h"

#include <math.h>

enum {
    SMALL_CONTEXT = 4096, /* Ollama's, which its /v1 routes can neither report nor raise. */
    SMALLEST_CONTEXT = 512,
    OPENAI_CONTEXT = 32768,
    LONGEST_REPLY = 16000,
    REASONING_TOKENS = 8000, /* The room for a model's thoughts, which count against its limit. */
    MESSAGE_TOKENS = 6,      /* Around each message, and each numbered question or answer. */
};

/* How far above its estimate a request may be; and a reply, when packing and at most. */
static const double INPUT_MARGIN = 1.25, REPLY_MARGIN = 1.5, REPLY_LIMIT = 3;

Pack *pack_new(void)
{
    Pack *pack = g_new(Pack, 1);
    *pack = (Pack){g_ptr_array_new()};
    return pack;
}

void pack_free(Pack *pack)
{
    if (!pack)
        return;
    g_ptr_array_unref(pack->questions);
    g_free(pack->objection);
    g_free(pack);
}

static bool is_packed(const Pack *pack)
{
    return pack->questions->len > 1;
}

size_t pack_most(const QuestionSet *set)
{
    return set->task->control ? options_integer(set->llm->options, OPT_LLM_PACK) : 1;
}

static double context_of(const Llm *llm)
{
    if (options_given(llm->options, OPT_LLM_CONTEXT))
        return options_real(llm->options, OPT_LLM_CONTEXT);
    return endpoint_is_openai(llm->endpoint) ? OPENAI_CONTEXT : SMALL_CONTEXT;
}

static void add_question(Tokens *tokens, const LlmTask *task, const char *input)
{
    double length = tokens_in(input, strlen(input));
    tokens->input += length + MESSAGE_TOKENS;
    tokens->output += task->answer_tokens + task->answer_growth * length;
}

static double chat_tokens(const json_t *chat)
{
    const json_t *messages = json_object_get(chat, "messages");
    double tokens = 0;
    for (size_t m = 0; m < json_array_size(messages); m++) {
        const char *content = json_text_at(json_array_get(messages, m), "content");
        tokens += tokens_in(content, strlen(content)) + MESSAGE_TOKENS;
    }
    return tokens;
}

/* What a packed request takes with only the control in it. */
static Tokens overhead(const QuestionSet *set)
{
    g_autoptr(json_t) none = json_array();
    g_autoptr(json_t) chat = prompt_chat(set->prompt, none, true, NULL);
    Tokens tokens = {chat_tokens(chat), 0};
    add_question(&tokens, set->task, set->task->control);
    return tokens;
}

static bool has_room(const Llm *llm, Tokens tokens)
{
    double reply = tokens.output * REPLY_MARGIN;
    return reply <= LONGEST_REPLY && tokens.input * INPUT_MARGIN + reply <= context_of(llm);
}

Pack *pack_next(QuestionSet *set, size_t most)
{
    Pack *pack = pack_new();
    Tokens tokens = most > 1 ? overhead(set) : (Tokens){0};
    int group = ((LlmQuestion *)g_queue_peek_head(&set->open))->group;
    while (pack->questions->len < most && set->open.length > 0) {
        const LlmQuestion *next = g_queue_peek_head(&set->open);
        add_question(&tokens, set->task, next->input);
        if (pack->questions->len > 0 && (next->group != group || !has_room(set->llm, tokens)))
            break;
        g_ptr_array_add(pack->questions, g_queue_pop_head(&set->open));
    }
    return pack;
}

static json_t *chat_of(const QuestionSet *set, Pack *pack)
{
    g_autoptr(json_t) inputs = json_array();
    Tokens tokens = {0};
    for (size_t q = 0; q < pack->questions->len + is_packed(pack); q++) {
        const char *input = q < pack->questions->len
                                ? ((LlmQuestion *)pack->questions->pdata[q])->input
                                : set->task->control;
        json_array_append_new(inputs, json_loads(input, 0, NULL));
        add_question(&tokens, set->task, input);
    }
    json_t *chat = prompt_chat(set->prompt, inputs, is_packed(pack), pack->objection);
    pack->expected = (Tokens){chat_tokens(chat), tokens.output};
    return chat;
}

/* Unless --llm-context says otherwise, a server that lets a model think has the room for it. */
static double reply_limit(const Llm *llm, const Pack *pack, double room)
{
    double answer = fmin(fmin(pack->expected.output * REPLY_LIMIT, room), LONGEST_REPLY);
    if (!quirks_expect_reasoning(pack->quirks, llm->options))
        return floor(answer);
    bool bounded =
        options_given(llm->options, OPT_LLM_CONTEXT) && !(pack->quirks & QUIRK_COMPLETION_TOKENS);
    return floor(fmin(answer + REASONING_TOKENS, bounded ? room : INFINITY));
}

json_t *pack_request(const QuestionSet *set, Pack *pack, Tokens *worst, fire_error **err)
{
    const Llm *llm = set->llm;
    g_autoptr(json_t) request = chat_of(set, pack);
    double room = context_of(llm) - pack->expected.input * INPUT_MARGIN;
    if (room < pack->expected.output)
        return fail_null(err, FIRE_BAD_INPUT,
                         "the prompt \"%s\" and its question take about %.0f tokens, which leaves "
                         "no room for a reply in %.0f; raise --llm-context if the server allows",
                         set->task->name, pack->expected.input, context_of(llm));

    pack->quirks |= llm->quirks;
    double longest = reply_limit(llm, pack, room);
    json_object_set_new(request, "model", json_string(options_text(llm->options, OPT_LLM)));
    quirks_apply(pack->quirks, request, longest, set->task->temperature, llm->options);

    /* No token is shorter than a byte. */
    *worst = (Tokens){(double)json_dumpb(request, NULL, 0, JSON_COMPACT), longest};
    return g_steal_pointer(&request);
}

bool pack_adapt(QuestionSet *set, Pack *pack, const HttpFailure *failure, const json_t *completion,
                bool batched)
{
    bool cut = failure->kind == FAILURE_NONE && reply_is_cut_by_reasoning(completion);
    unsigned next =
        quirks_next(pack->quirks, cut ? QUIRK_REASONS : failure->quirks, set->llm->options);
    if (next == pack->quirks)
        return false;
    pack->quirks = next;
    if (cut) {
        ledger_charge(&set->llm->ledger, reply_tokens(completion, pack->expected), batched);
        set->llm->ledger.rejected++;
    }
    return true;
}

static bool is_near(double count, double size)
{
    return count >= size - 1 && count <= size + 2;
}

/* Ollama cuts a long prompt to its context or, of late, to half of that, and shows it only in the
 * count. Its context may be less than we were told; but a whole prompt can have such a count by
 * chance, so there it must also fall short of our estimate. */
static bool was_truncated(const Llm *llm, const Pack *pack, double count)
{
    if (endpoint_is_openai(llm->endpoint))
        return false;
    double context = context_of(llm);
    if (is_near(count, context) || is_near(count, floor(context / 2)))
        return true;
    return count >= SMALLEST_CONTEXT - 1 && is_near(count, exp2(round(log2(count)))) &&
           count * INPUT_MARGIN < pack->expected.input;
}

static bool control_holds(const QuestionSet *set, const Pack *pack, const json_t *content)
{
    g_autoptr(json_t) answer = reply_numbered(content, pack->questions->len + 1);
    return answer && json_schema_check_answer(set->prompt->schema, answer, NULL) &&
           set->task->control_holds(answer);
}

static json_t *checked_content(const QuestionSet *set, const Pack *pack, const json_t *completion,
                               fire_error **err)
{
    if (was_truncated(set->llm, pack, reply_tokens(completion, (Tokens){0}).input))
        return fail_null(err, FIRE_BACKEND, "the server cut the request to fit its context");

    g_autoptr(json_t) content = reply_content(completion, err);
    if (content && is_packed(pack) && !control_holds(set, pack, content))
        return fail_null(err, FIRE_BACKEND, "the control question was answered wrongly");
    return g_steal_pointer(&content);
}

static bool accept_at(QuestionSet *set, const Pack *pack, size_t place, json_t *content,
                      fire_error **err)
{
    g_autoptr(json_t) answer =
        is_packed(pack) ? reply_numbered(content, place + 1) : json_incref(content);
    if (!answer)
        return fail(err, FIRE_BACKEND, "an answer is missing");
    return question_set_accept(set, pack->questions->pdata[place], answer, err);
}

bool pack_take_reply(QuestionSet *set, const Pack *pack, const json_t *completion, bool batched,
                     char **objection, fire_error **err)
{
    ledger_charge(&set->llm->ledger, reply_tokens(completion, pack->expected), batched);

    g_autoptr(fire_error) fault = NULL;
    g_autoptr(json_t) content = checked_content(set, pack, completion, &fault);
    g_autofree LlmEntry *entries = g_new(LlmEntry, pack->questions->len);
    size_t count = 0;
    for (size_t place = 0; content && place < pack->questions->len; place++) {
        const LlmQuestion *question = pack->questions->pdata[place];
        if (question && accept_at(set, pack, place, content, &fault))
            entries[count++] = (LlmEntry){question->key, question->answer, question->owner};
    }

    set->llm->ledger.rejected += count == 0;
    *objection = fault ? g_strdup(fire_error_get_message(fault)) : NULL;
    return cache_save_entries(&set->llm->cache, entries, count, err);
}
