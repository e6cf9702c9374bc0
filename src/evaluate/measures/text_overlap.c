#include "evaluate/measures/text_overlap.h"

#include "base/memory.h"
#include "evaluate/lines.h"
#include "evaluate/report/report.h"
#include "metrics/diversity.h"
#include "metrics/features.h"
#include "metrics/overlap.h"

static void add_topics(StringTable *features, const EvalData *data)
{
    const Mentions *mentions = data->mentions;
    for (size_t m = 0; m < mentions->count; m++)
        if (mentions->rows[m].item_aspect != NO_ASPECT)
            string_table_add(features, feature_word(string_table_text(mentions->phrases,
                                                                      mentions->rows[m].topic)));
}

StringTable *wording_features(const EvalData *data, const Sentences *sentences,
                              const fire_options *options, fire_error **err)
{
    g_autoptr(StringTable) features = string_table_new();
    if (options_given(options, OPT_FEATURES)) {
        g_autoptr(GPtrArray) lines = lines_read(options_text(options, OPT_FEATURES), options, err);
        if (!lines)
            return NULL;
        for (size_t l = 0; l < lines->len; l++)
            string_table_add(features, *(char *)lines->pdata[l] ? lines->pdata[l] : NULL);
    } else if (data) {
        add_topics(features, data);
    } else {
        for (size_t s = 0; s < sentences->count; s++)
            string_table_add(features, sentences->rows[s].feature);
    }
    return g_steal_pointer(&features);
}

/* With no study, nothing is known of names or of what is cited, and every sentence counts. */
static double masked_usr(const Sentences *sentences, const EvalData *data)
{
    g_autoptr(GPtrArray) masked = g_ptr_array_new_with_free_func(g_free);
    for (size_t s = 0; s < sentences->worded; s++) {
        const Sentence *sentence = &sentences->rows[s];
        const char *names[2] = {NULL};
        if (data) {
            PairQuery question =
                eval_data_question(data->corpus_explainer, &data->reviews->rows[sentence->row]);
            names[0] = question.item_name;
            names[1] = question.item;
        }
        if (!data || sentence->claim_count > 0)
            g_ptr_array_add(masked, mask_sentence(sentence->text, names, G_N_ELEMENTS(names)));
    }
    return unique_sentence_ratio((const char **)masked->pdata, masked->len);
}

static void report_rouge(json_t *report, const char *system, const char *key, Rouge rouge)
{
    g_autofree char *precision = g_strconcat(key, "_precision", NULL);
    g_autofree char *recall = g_strconcat(key, "_recall", NULL);
    report_set(report, system, key, rouge.f1);
    report_set(report, system, precision, rouge.precision);
    report_set(report, system, recall, rouge.recall);
}

static void report_overlap(json_t *report, const char *system, Overlap overlap)
{
    report_set(report, system, "bleu1", overlap.bleu1);
    report_set(report, system, "bleu4", overlap.bleu4);
    report_rouge(report, system, "rouge1", overlap.rouge1);
    report_rouge(report, system, "rouge2", overlap.rouge2);
    report_rouge(report, system, "rougeL", overlap.rougeL);
}

static void report_features(json_t *report, const char *system, const char *const *texts,
                            const char *const *truths, size_t count, const StringTable *features)
{
    if (string_table_count(features) == 0) {
        report_missing(report, "fmr", "FMR, FCR and DIV need feature words: give --features FILE");
        return;
    }
    size_t known = 0;
    for (size_t s = 0; s < count; s++)
        known += truths[s] != NULL;
    FeatureUse use = feature_use(texts, truths, count, features);
    if (known > 0)
        report_set(report, system, "fmr", use.matching);
    else
        report_missing(report, "fmr", "FMR needs each row's true feature");
    report_set(report, system, "fcr", use.coverage);
    report_set(report, system, "div", use.overlap);
}

bool wording_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                     const StringTable *features, fire_error **err)
{
    size_t count = sentences->worded;
    g_autofree const char **texts = try_new(const char *, count, err);
    g_autofree const char **references = try_new(const char *, count, err);
    g_autofree const char **truths = try_new(const char *, count, err);
    if (!texts || !references || !truths)
        return false;
    for (size_t s = 0; s < count; s++) {
        texts[s] = sentences->rows[s].text;
        references[s] = sentences->rows[s].reference;
        truths[s] = sentences->rows[s].feature;
    }

    const char *system = sentences->system;
    report_set(report, system, "usr", unique_sentence_ratio(texts, count));
    report_set(report, system, "usr_masked", masked_usr(sentences, data));
    report_set(report, system, "top_opening", top_opening_share(texts, count));
    report_set(report, system, "distinct2", distinct_bigram_ratio(texts, count));
    report_overlap(report, system, overlap_measure(texts, references, count));
    report_features(report, system, texts, truths, count, features);
    report_count(report, "samples", "sentences", count);
    return true;
}
