#include "llm/llm.h"

#include "base/progress.h"
#include "llm/batch.h"
#include "llm/dispatch.h"
#include "llm/pack.h"
#include "llm/quirks.h"

/* For an estimate. It is a guess: models and efforts differ by ten times either way. */
enum { REASONING_TOKENS_A_REQUEST = 1000 };

Llm *llm_new(const fire_options *options, const LlmCache *cache, fire_error **err)
{
    const char *model = options_text(options, OPT_LLM);
    if (!model || !*model)
        return fail_null(err, FIRE_BAD_INPUT, "--llm needs a model's name, as its server lists it");

    g_autoptr(Llm) llm = g_new(Llm, 1);
    *llm = (Llm){options_copy(options), cache ? *cache : (LlmCache){0},
                 .ledger = ledger_open(options)};
    llm->endpoint = endpoint_new(llm->options, err);
    if (!llm->endpoint)
        return NULL;
    llm->model_at_server = g_strconcat(model, " at ", endpoint_name(llm->endpoint), NULL);
    return g_steal_pointer(&llm);
}

void llm_free(Llm *llm)
{
    if (!llm)
        return;
    g_free(llm->model_at_server);
    endpoint_free(llm->endpoint);
    fire_options_free(llm->options);
    g_free(llm);
}

const fire_options *llm_options(const Llm *llm)
{
    return llm->options;
}

json_t *llm_usage(const Llm *llm)
{
    return ledger_to_json(&llm->ledger);
}

char *llm_describe_usage(const Llm *llm)
{
    return ledger_describe(&llm->ledger);
}

char *llm_fingerprint(const Llm *llm, const char *name, fire_error **err)
{
    g_autoptr(Prompt) prompt = prompt_load(name, llm->options, err);
    return prompt ? prompt_fingerprint(prompt, options_text(llm->options, OPT_LLM)) : NULL;
}

static void question_clear(void *question)
{
    g_free(((LlmQuestion *)question)->input);
    g_free(((LlmQuestion *)question)->answer);
}

LlmQuestions *llm_questions_new(void)
{
    LlmQuestions *questions = g_new(LlmQuestions, 1);
    questions->rows = g_array_new(FALSE, FALSE, sizeof(LlmQuestion));
    g_array_set_clear_func(questions->rows, question_clear);
    return questions;
}

void llm_questions_free(LlmQuestions *questions)
{
    if (!questions)
        return;
    g_array_unref(questions->rows);
    g_free(questions);
}

void llm_questions_add(LlmQuestions *questions, json_t *input, LlmOwner owner, int group)
{
    g_autofree char *line = json_to_line(input); /* It has room to spare. */
    LlmQuestion question = {g_strdup(line), NULL, owner, group, .original = questions->rows->len};
    g_array_append_val(questions->rows, question);
    json_decref(input);
}

json_t *llm_answer(const LlmQuestions *questions, size_t number)
{
    const LlmQuestion *rows = (const LlmQuestion *)questions->rows->data;
    const char *answer = rows[rows[number].original].answer;
    return answer ? json_loads(answer, 0, NULL) : NULL;
}

static bool is_batched(const QuestionSet *set)
{
    return set->task->bulk && options_switch(set->llm->options, OPT_LLM_BATCH);
}

static bool will_reason(const Llm *llm)
{
    const char *effort = options_text(llm->options, OPT_LLM_EFFORT);
    if (effort)
        return !g_str_equal(effort, "none");
    return quirks_expect_reasoning(llm->quirks, llm->options) &&
           !(llm->quirks & QUIRK_NO_REASONING);
}

static bool estimate(QuestionSet *set, fire_error **err)
{
    Ledger *ledger = &set->llm->ledger;
    double reasoning = will_reason(set->llm) ? REASONING_TOKENS_A_REQUEST : 0;
    while (set->open.length > 0) {
        g_autoptr(Pack) pack = pack_next(set, pack_most(set));
        g_autoptr(json_t) request = pack_request(set, pack, &(Tokens){0}, err);
        if (!request)
            return false;
        ledger_charge(ledger, (Tokens){pack->expected.input, pack->expected.output + reasoning},
                      is_batched(set));
        ledger->assumed_reasoning += reasoning;
    }
    return true;
}

static bool ask(QuestionSet *set, fire_error **err)
{
    g_autoptr(GPtrArray) descriptions = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    PendingBatches pending = {descriptions};
    if (set->task->bulk && !batch_collect(set, &pending, err))
        return false;
    if (!(is_batched(set) ? batch_send(set, &pending, err) : dispatch(set, pack_most(set), err)))
        return false;
    if (descriptions->len == 0)
        return true;

    g_autofree char *batches = g_strjoinv(", ", (char **)descriptions->pdata);
    return fail(err, FIRE_CANCELLED,
                "waiting for the batch %s; run the same command again to collect it, which may "
                "take up to 24 hours. The provider keeps the uploaded text until then",
                batches);
}

bool llm_ask(Llm *llm, const LlmTask *task, LlmQuestions *questions, fire_error **err)
{
    g_autoptr(QuestionSet) set = question_set_new(llm, task, questions, err);
    if (!set || (set->open.length > 0 && !client_load_quirks(llm, err)))
        return false;
    if (options_switch(llm->options, OPT_DRY_RUN))
        return estimate(set, err);
    if (!ask(set, err) || !question_set_check_failures(set, 1, err))
        return false;

    if (set->failed > 0)
        progress_warn(llm->options, "%s: %zu of %zu got no usable answer; the last: %s",
                      task->stage, set->failed, set->distinct, set->last_cause);
    return true;
}
