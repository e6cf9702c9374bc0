#include "evaluate/measures/judges.h"

#include "evaluate/measures/sentence_mean.h"

#include <math.h>

/* The verdicts' keys in the judges' answers. */
static const char *const answer_keys[CHECKS] = {"need", "feature", "need", "feature", "link"};

static void add_phrase(json_t *list, const Mentions *mentions, uint32_t phrase, uint32_t topic)
{
    const char *text = string_table_text(mentions->phrases, phrase == NO_STRING ? topic : phrase);
    for (size_t p = 0; p < json_array_size(list); p++)
        if (g_strcmp0(json_string_value(json_array_get(list, p)), text) == 0)
            return;
    json_array_append_new(list, json_string(text));
}

json_t *judges_evidence(const Sentence *sentence, const EvalData *data)
{
    if (!data)
        return json_pack("{ss}", "review", sentence->reference);

    json_t *needs = json_array(), *features = json_array();
    size_t count = 0;
    const Mention *mentions = eval_data_mentions(data, sentence->row, &count);
    for (size_t m = 0; m < count; m++) {
        add_phrase(needs, data->mentions, mentions[m].need, mentions[m].topic);
        add_phrase(features, data->mentions, mentions[m].feature, mentions[m].topic);
    }
    return json_pack("{so so}", "needs", needs, "features", features);
}

/* One judge's questions. Sentences that would put the same question share it. */
typedef struct {
    LlmTask task;
    Check first, last;
    LlmQuestions *questions;
    StringTable *asked;
    GArray
        *numbers; /* For each sentence in turn, its question's, or NO_STRING if it fails unasked. */
} JudgeQueue;

static JudgeQueue judge_queue_new(const char *name, const char *stage, Check first, Check last)
{
    return (JudgeQueue){{name, stage, .answer_tokens = 30, .bulk = true},
                        first,
                        last,
                        llm_questions_new(),
                        string_table_new(),
                        g_array_new(FALSE, FALSE, sizeof(uint32_t))};
}

static void judge_queue_clear(JudgeQueue *queue)
{
    llm_questions_free(queue->questions);
    string_table_free(queue->asked);
    g_array_unref(queue->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JudgeQueue, judge_queue_clear)

/* Answers hold no one's words, so they need no owner. */
static void judge_queue_add(JudgeQueue *queue, json_t *question)
{
    g_autofree char *text = question ? json_to_line(question) : NULL;
    size_t known = string_table_count(queue->asked);
    uint32_t number = string_table_add(queue->asked, text);
    if (number == known)
        llm_questions_add(queue->questions, json_incref(question), (LlmOwner){0}, 0);
    g_array_append_val(queue->numbers, number);
}

static void add_questions(JudgeQueue *alignment, JudgeQueue *structure, const Sentence *sentence,
                          const EvalData *data)
{
    g_autoptr(json_t) alone =
        *sentence->text ? json_pack("{ss}", "explanation", sentence->text) : NULL;
    g_autoptr(json_t) beside = judges_evidence(sentence, data);
    json_object_update(beside, alone);
    bool comparable = alone && (!data || json_array_size(json_object_get(beside, "needs")) > 0);
    judge_queue_add(structure, alone);
    judge_queue_add(alignment, comparable ? beside : NULL);
}

static void take_answer(const JudgeQueue *queue, size_t position, Sentence *sentence)
{
    uint32_t number = g_array_index(queue->numbers, uint32_t, position);
    g_autoptr(json_t) answer = number == NO_STRING ? NULL : llm_answer(queue->questions, number);
    bool failed = number != NO_STRING && !answer;
    for (Check check = queue->first; check <= queue->last; check++)
        sentence->checks[check] = failed ? NAN : (float)json_flag_at(answer, answer_keys[check]);
    for (Sentiment sentiment = 0; sentiment < SENTIMENTS; sentiment++)
        if (json_text_is(answer, "tone", sentiment_name(sentiment)))
            sentence->tone = (float)sentiment / 2;
}

/* Under --llm-batch the second batch goes out while the first is pending. */
static bool ask_both(Llm *llm, const JudgeQueue *first, const JudgeQueue *second, fire_error **err)
{
    fire_error *stop = NULL;
    if (llm_ask(llm, &first->task, first->questions, &stop))
        return llm_ask(llm, &second->task, second->questions, err);
    if (options_switch(llm_options(llm), OPT_LLM_BATCH) &&
        fire_error_get_kind(stop) == FIRE_CANCELLED)
        llm_ask(llm, &second->task, second->questions, NULL);
    return error_propagate(err, stop);
}

bool judges_ask(Llm *llm, Sentences *const *sets, size_t count, const EvalData *data,
                fire_error **err)
{
    g_auto(JudgeQueue) alignment =
        judge_queue_new("alignment", "judging alignment", NEED_ALIGNED, FEATURE_ALIGNED);
    g_auto(JudgeQueue) structure =
        judge_queue_new("structure", "judging structure", HAS_NEED, HAS_LINK);
    for (size_t set = 0; set < count; set++)
        for (size_t s = 0; s < sets[set]->sample_size; s++)
            add_questions(&alignment, &structure, &sets[set]->rows[s], data);
    if (!ask_both(llm, &alignment, &structure, err))
        return false;

    for (size_t set = 0, position = 0; set < count; set++)
        for (size_t s = 0; s < sets[set]->sample_size; s++, position++) {
            take_answer(&alignment, position, &sets[set]->rows[s]);
            take_answer(&structure, position, &sets[set]->rows[s]);
        }
    return true;
}

static double check_of(const Sentence *sentence, const void *check)
{
    return sentence->checks[*(const Check *)check];
}

void checks_report(json_t *report, const Sentences *sentences, size_t count)
{
    for (Check check = 0; check < CHECKS; check++)
        sentence_mean_report(report, check_keys[check], sentences, count, check_of, &check);
}
