#include "evaluate/measures/text_overlap.h"

#include "base/memory.h"
#include "evaluate/lines.h"
#include "evaluate/measures/sentence_mean.h"
#include "evaluate/report/report.h"
#include "metrics/diversity.h"
#include "metrics/features.h"
#include "metrics/overlap.h"

#include <math.h>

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

/* With no project, nothing is known of names or of what is cited, and every sentence counts. */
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

/* BLEU and ROUGE */

static const char *const overlap_keys[] = {
    "bleu1",
    "bleu4",
    "rouge1",
    "rouge1_precision",
    "rouge1_recall",
    "rouge2",
    "rouge2_precision",
    "rouge2_recall",
    "rougeL",
    "rougeL_precision",
    "rougeL_recall",
};

enum { OVERLAP_KEYS = G_N_ELEMENTS(overlap_keys) };

static void measure_overlap(const OverlapSums *pairs, const uint32_t *rows, size_t count,
                            double values[static OVERLAP_KEYS])
{
    OverlapSums sums = {0};
    for (size_t r = 0; r < count; r++)
        overlap_add(&sums, &pairs[rows[r]]);
    Overlap found = overlap_measure(&sums);
    *values++ = found.bleu1;
    *values++ = found.bleu4;
    const Rouge rouges[] = {found.rouge1, found.rouge2, found.rougeL};
    for (size_t r = 0; r < G_N_ELEMENTS(rouges); r++) {
        *values++ = rouges[r].f1;
        *values++ = rouges[r].precision;
        *values++ = rouges[r].recall;
    }
}

typedef struct {
    const OverlapSums *theirs, *ours; /* `ours` may be NULL. */
} OverlapPairs;

/* Their measures, then ours less theirs. */
static void compare_overlap(const void *context, const uint32_t *rows, size_t count, double *values)
{
    const OverlapPairs *pairs = context;
    double ours[OVERLAP_KEYS] = {0};
    measure_overlap(pairs->theirs, rows, count, values);
    if (pairs->ours)
        measure_overlap(pairs->ours, rows, count, ours);
    for (size_t k = 0; k < OVERLAP_KEYS; k++)
        values[OVERLAP_KEYS + k] = pairs->ours ? ours[k] - values[k] : NAN;
}

static OverlapSums *overlap_of_rows(const Sentences *sentences, fire_error **err)
{
    OverlapSums *pairs = try_new(OverlapSums, sentences->worded, err);
    for (size_t s = 0; pairs && s < sentences->worded; s++)
        pairs[s] = overlap_of_pair(sentences->rows[s].text, sentences->rows[s].reference);
    return pairs;
}

static bool report_overlap(json_t *report, const Sentences *sentences, fire_error **err)
{
    const Sentences *other = sentences->paired_with;
    g_autofree OverlapSums *theirs = overlap_of_rows(sentences, err);
    g_autofree OverlapSums *ours = other ? overlap_of_rows(other, err) : NULL;
    if (!theirs || (other && !ours))
        return false;

    Interval found[2 * OVERLAP_KEYS];
    bootstrap(compare_overlap, &(OverlapPairs){theirs, ours}, sentences->worded,
              G_N_ELEMENTS(found), found);
    for (size_t k = 0; k < OVERLAP_KEYS; k++) {
        report_set_interval(report, sentences->system, overlap_keys[k], found[k]);
        report_set_difference(report, sentences->system, overlap_keys[k], found[OVERLAP_KEYS + k]);
    }
    return true;
}

/* Features */

static double holds_its_feature(const Sentence *sentence, const void *features)
{
    return feature_matches(sentence->text, sentence->feature, features);
}

static void report_features(json_t *report, const Sentences *sentences, const char *const *texts,
                            const StringTable *features)
{
    if (string_table_count(features) == 0) {
        report_missing(report, "fmr", "FMR, FCR and DIV need feature words: give --features FILE");
        return;
    }
    size_t known = 0, count = sentences->worded;
    for (size_t s = 0; s < count; s++)
        known += sentences->rows[s].feature != NULL;
    if (known > 0)
        sentence_mean_report(report, "fmr", sentences, count, holds_its_feature, features);
    else
        report_missing(report, "fmr", "FMR needs each row's true feature");
    FeatureUse use = feature_use(texts, count, features);
    report_set(report, sentences->system, "fcr", use.coverage);
    report_set(report, sentences->system, "div", use.overlap);
}

bool wording_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                     const StringTable *features, fire_error **err)
{
    size_t count = sentences->worded;
    g_autofree const char **texts = try_new(const char *, count, err);
    if (!texts)
        return false;
    for (size_t s = 0; s < count; s++)
        texts[s] = sentences->rows[s].text;

    const char *system = sentences->system;
    report_set(report, system, "usr", unique_sentence_ratio(texts, count));
    report_set(report, system, "usr_masked", masked_usr(sentences, data));
    report_set(report, system, "top_opening", top_opening_share(texts, count));
    report_set(report, system, "distinct2", distinct_bigram_ratio(texts, count));
    report_features(report, sentences, texts, features);
    report_count(report, "samples", "sentences", count);
    return report_overlap(report, sentences, err);
}
