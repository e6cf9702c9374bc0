#include "llm/question_set.h"

#include "base/json_schema.h"

static bool look_up(QuestionSet *set, const char *fingerprint, LlmQuestion *question,
                    fire_error **err)
{
    g_autoptr(json_t) saved = NULL;
    if (!cache_load(&set->llm->cache, fingerprint, question->input, &saved, err))
        return false;

    set->distinct++;
    if (saved && json_schema_check_answer(set->prompt->schema, saved, NULL)) {
        question->answer = json_to_line(saved);
        set->cached++;
    } else {
        g_queue_push_tail(&set->open, question);
    }
    return true;
}

static bool look_up_all(QuestionSet *set, size_t count, fire_error **err)
{
    g_autofree char *fingerprint =
        prompt_fingerprint(set->prompt, options_text(set->llm->options, OPT_LLM));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t q = 0; q < count; q++) {
        LlmQuestion *question = &set->questions[q];
        cache_key(fingerprint, question->input, question->key);
        const LlmQuestion *twin = g_hash_table_lookup(seen, question->key);
        question->original = twin ? twin->original : q;
        if (twin)
            continue;
        g_hash_table_insert(seen, question->key, question);
        if (!look_up(set, fingerprint, question, err))
            return false;
    }
    return true;
}

QuestionSet *question_set_new(Llm *llm, const LlmTask *task, LlmQuestions *questions,
                              fire_error **err)
{
    g_autoptr(QuestionSet) set = g_new(QuestionSet, 1);
    *set = (QuestionSet){llm, task, prompt_load(task->name, llm->options, err),
                         (LlmQuestion *)questions->rows->data};
    if (!set->prompt || !look_up_all(set, questions->rows->len, err))
        return NULL;
    llm->ledger.cached += set->cached;
    return g_steal_pointer(&set);
}

void question_set_free(QuestionSet *set)
{
    if (!set)
        return;
    prompt_free(set->prompt);
    g_queue_clear(&set->open);
    g_free(set->last_cause);
    g_free(set);
}

bool question_set_accept(QuestionSet *set, LlmQuestion *question, const json_t *answer,
                         fire_error **err)
{
    g_autofree char *text = json_to_line(answer);
    g_autofree char *redacted = endpoint_redact(set->llm->endpoint, text);
    if (!g_str_equal(text, redacted))
        return fail(err, FIRE_BACKEND, "the answer repeats the key");
    if (prompt_objection_is_echoed(text))
        return fail(err, FIRE_BACKEND, "the answer repeats our objection");

    const LlmTask *task = set->task;
    size_t number = (size_t)(question - set->questions);
    if (!json_schema_check_answer(set->prompt->schema, answer, err) ||
        (task->check && !task->check(task->context, number, answer, err)))
        return false;

    question->answer = g_steal_pointer(&text);
    set->answered++;
    set->llm->ledger.answered++;
    return true;
}

void question_set_give_up(QuestionSet *set, const char *cause)
{
    set->failed++;
    set->llm->ledger.failed++;
    g_free(set->last_cause);
    set->last_cause = g_strdup(cause);
}

size_t question_set_left(const QuestionSet *set)
{
    return set->distinct - set->cached - set->answered - set->failed;
}

bool question_set_check_failures(const QuestionSet *set, size_t enough, fire_error **err)
{
    size_t good = set->cached + set->answered;
    if (!set->task->bulk || set->failed < enough || set->failed <= good)
        return true;
    return fail(err, FIRE_BACKEND,
                "stopped %s, as %zu of %zu answers from %s failed twice; the last: %s",
                set->task->stage, set->failed, set->failed + good,
                options_text(set->llm->options, OPT_LLM), set->last_cause);
}
