#include "evaluate/explanations.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "evaluate/report/report.h"
#include "write/grammar.h"

enum { ROUND = 256, EXAMPLES_OF_EACH = 4 };

typedef struct {
    const EvalData *data;
    const CorpusExplainer *corpus_explainer;
    size_t first;
    Explanation *answers[ROUND];
    fire_error *errors[ROUND];
} Round;

static void explain_one(void *context, size_t number, size_t end G_GNUC_UNUSED,
                        int worker G_GNUC_UNUSED)
{
    Round *round = context;
    PairQuery question = eval_data_question(round->corpus_explainer,
                                            eval_data_test(round->data, round->first + number));
    round->answers[number] =
        explain_pair(&round->corpus_explainer->explainer, &question, &round->errors[number]);
    if (round->answers[number])
        grammar_write(round->answers[number]);
}

GPtrArray *explanations_of(const EvalData *data, const CorpusExplainer *corpus_explainer,
                           size_t count, fire_error **err)
{
    g_autoptr(GPtrArray) explanations = explanations_new();
    bool ok = true;
    for (size_t first = 0; ok && first < count; first += ROUND) {
        Round round = {data, corpus_explainer, first};
        size_t size = MIN(ROUND, count - first);
        parallel_for(options_threads(data->options), size, 1, explain_one, &round);
        for (size_t n = 0; n < size; n++)
            if (round.answers[n])
                g_ptr_array_add(explanations, round.answers[n]);
            else
                ok = error_propagate(err, round.errors[n]);
        ok = ok && progress_report(data->options, "explaining test rows", first + size, count, err);
    }
    return ok ? g_steal_pointer(&explanations) : NULL;
}

/* "Praised less than elsewhere" still claims that it is praised. */
static Verdict claimed_tone(const Reason *reason)
{
    return reason->relative ? evidence_balance(&reason->item) : reason->item.tone;
}

static void add_claims(Sentence *sentence, const Aspects *aspects, const Reasons *cited)
{
    for (const Reason *one = cited->rows; one < cited->rows + cited->count; one++)
        sentence_claim(sentence,
                       (Claim){one->aspect,
                               {one->need != NULL, aspects->rows[one->aspect].side != SIDE_NEED},
                               claimed_tone(one),
                               one->weighs});
}

/* A link is one aspect that is both a need and a feature. */
static void infer_structure(Sentence *sentence)
{
    bool need = false, feature = false, link = false;
    for (const Claim *claim = sentence->claims; claim < sentence->claims + sentence->claim_count;
         claim++) {
        need |= claim->of[OWNER_USER];
        feature |= claim->of[OWNER_ITEM];
        link |= claim->of[OWNER_USER] && claim->of[OWNER_ITEM];
    }
    sentence->checks[HAS_NEED] = need;
    sentence->checks[HAS_FEATURE] = feature;
    sentence->checks[HAS_LINK] = link;
}

Sentences *explanations_as_sentences(const EvalData *data, const GPtrArray *explanations,
                                     const Prediction *predictions, fire_error **err)
{
    g_autoptr(Sentences) sentences = sentences_new("fire");
    for (size_t t = 0; t < explanations->len; t++) {
        const Explanation *explanation = explanations->pdata[t];
        Sentence *sentence =
            sentences_add_for(sentences, explanation->text, data, data->tests[t], err);
        if (!sentence)
            return NULL;
        sentence->stars = predictions[t].stars;
        sentence->sentiment = predictions[t].sentiment;
        add_claims(sentence, data->aspects, &explanation->reasons);
        add_claims(sentence, data->aspects, &explanation->evidence);
        infer_structure(sentence);
    }
    sentences->sample_size = sentences->worded = data->sample_size;
    return g_steal_pointer(&sentences);
}

/* With no ids and no quotes, since a report is passed around. */
static json_t *example_of(const Explanation *explanation, const Review *review)
{
    json_t *shown = json_array();
    const Reasons *reasons = &explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        json_array_append_new(shown, json_pack("{ss sf}", "name", reason->name, "contribution",
                                               reason->contribution));
    return json_pack("{ss ss sf so}", "text", explanation->text, "sentiment",
                     sentiment_name(explanation->prediction.sentiment), "rating",
                     (double)review->rating, "reasons", shown);
}

static json_t *first_examples(const EvalData *data, const GPtrArray *explanations)
{
    json_t *examples = json_array();
    for (int sentiment = POSITIVE; sentiment >= NEGATIVE; sentiment--)
        for (size_t t = 0, shown = 0; t < data->sample_size && shown < EXAMPLES_OF_EACH; t++) {
            const Explanation *explanation = explanations->pdata[t];
            if (explanation->prediction.sentiment == (Sentiment)sentiment) {
                json_array_append_new(examples, example_of(explanation, eval_data_test(data, t)));
                shown++;
            }
        }
    return examples;
}

void explanations_report(json_t *report, const EvalData *data, const GPtrArray *explanations)
{
    double count = (double)explanations->len, reasoned = 0, citing = 0, personal = 0;
    for (size_t t = 0; t < explanations->len; t++) {
        const Explanation *explanation = explanations->pdata[t];
        reasoned += explanation->reasons.count > 0;
        citing += explanation->reasons.count + explanation->evidence.count > 0;
        personal += explanation->basis == BASIS_PERSONAL;
    }
    report_set(report, "fire", "with_aspect", citing / count);
    report_set(report, "fire", "with_reason", reasoned / count);
    report_set(report, "fire", "personal", personal / count);
    json_object_set_new(report, "examples", first_examples(data, explanations));
}
