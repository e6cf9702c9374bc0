#include "llm/question_set.h"

#include "base/json_schema.h"

void question_set_key(const char *kind, const char *text, char key[KEY_SIZE])
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(hash, (const guchar *)kind, -1);
    g_checksum_update(hash, (const guchar *)text, -1);
    g_strlcpy(key, g_checksum_get_string(hash), KEY_SIZE);
}

bool question_set_load(const QuestionSet *set, const char *key, json_t **value, fire_error **err)
{
    const LlmCache *cache = &set->llm->cache;
    g_autofree char *text = NULL;
    if (cache->get && !cache->get(cache->data, key, &text, err))
        return false;
    *value = text ? json_loads(text, 0, NULL) : NULL;
    return true;
}

bool question_set_save(const QuestionSet *set, const LlmEntry *entries, size_t count,
                       fire_error **err)
{
    const LlmCache *cache = &set->llm->cache;
    return !cache->put || count == 0 || cache->put(cache->data, entries, count, err);
}

static bool look_up(QuestionSet *set, LlmQuestion *question, fire_error **err)
{
    g_autoptr(json_t) saved = NULL;
    if (!question_set_load(set, question->key, &saved, err))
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
        question_set_key(fingerprint, question->input, question->key);
        const LlmQuestion *twin = g_hash_table_lookup(seen, question->key);
        question->original = twin ? twin->original : q;
        if (twin)
            continue;
        g_hash_table_insert(seen, question->key, question);
        if (!look_up(set, question, err))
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
    /* A small model may parrot framing/retry.txt, and that would pass for a sentence. */
    if (strstr(text, "last answer could not be used"))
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
