/* Most of what reviews say is praise, so a high agreement alone shows little. And the extractor
 * that made the claims also reads the held-out reviews, so a fault of its own would agree with
 * itself. */
#include "evaluate/measures/claim_truth.h"

#include "base/memory.h"
#include "evaluate/measures/claims.h"
#include "evaluate/report/report.h"

#include <math.h>

/* The first three count the claims as made; the rest put a guess in each one's place. */
typedef enum { ALL, REASONS, FAULTS, BY_ITEM_RATING, ALWAYS_PRAISE, USUAL_TONE, SHARES } Share;
enum { GAIN = SHARES, LEAD, KEYS };

static const char *const keys[KEYS] = {
    [ALL] = "claim_truth",
    [REASONS] = "reason_truth",
    [FAULTS] = "fault_truth",
    [BY_ITEM_RATING] = "claim_guess",
    [ALWAYS_PRAISE] = "claim_praise",
    [USUAL_TONE] = "claim_usual",
    [GAIN] = "claim_gain",
    [LEAD] = "claim_lead",
};

/* A claim whose aspect the held-out review mentions. */
typedef struct {
    size_t sentence;
    const Claim *claim;
    Verdict truth;
} TestedClaim;

/* Rows, not claims, are what is resampled. */
typedef struct {
    float right[SHARES], tested[SHARES];
} RowScore;

static GArray *list_tested(const Sentences *sentences, size_t count, const EvalData *data)
{
    GArray *tested = g_array_new(FALSE, FALSE, sizeof(TestedClaim));
    for (size_t s = 0; s < count; s++)
        for (size_t c = 0; c < sentences->rows[s].claim_count; c++) {
            const Claim *claim = &sentences->rows[s].claims[c];
            Vote vote = claim_vote(data, &sentences->rows[s], claim, OWNER_ITEM);
            if (claim->tone != UNCLEAR && vote.mentions > 0)
                g_array_append_vals(tested, &(TestedClaim){s, claim, verdict_of(vote.tone)}, 1);
        }
    return tested;
}

/* For each aspect, its praise less its complaints in all training reviews. */
static double *net_praise(const EvalData *data)
{
    double *net = g_new0(double, data->aspects->count);
    const Profiles *items = data->corpus_explainer->items;
    for (size_t i = 0; i < items->count; i++)
        for (size_t t = 0; items->of[i] && t < items->of[i]->count; t++) {
            const AspectTotals *totals = &items->of[i]->totals[t];
            net[totals->aspect] += (double)totals->praise - totals->complaints;
        }
    return net;
}

static void score_claim(RowScore *score, const TestedClaim *tested, Verdict by_item_rating,
                        Verdict usual_tone)
{
    const Claim *claim = tested->claim;
    const Verdict said[SHARES] = {
        [ALL] = claim->tone,
        [REASONS] = claim->reason ? claim->tone : UNCLEAR,
        [FAULTS] = claim->tone == FAULT ? FAULT : UNCLEAR,
        [BY_ITEM_RATING] = by_item_rating,
        [ALWAYS_PRAISE] = PRAISE,
        [USUAL_TONE] = usual_tone,
    };
    for (Share share = 0; tested->truth != UNCLEAR && share < SHARES; share++) {
        score->tested[share] += said[share] != UNCLEAR;
        score->right[share] += said[share] == tested->truth;
    }
}

static void truth_of(const void *context, const uint32_t *rows, size_t count, double *values)
{
    const RowScore *scores = context;
    double right[SHARES] = {0}, tested[SHARES] = {0};
    for (size_t r = 0; r < count; r++)
        for (Share share = 0; share < SHARES; share++) {
            right[share] += scores[rows[r]].right[share];
            tested[share] += scores[rows[r]].tested[share];
        }
    for (Share share = 0; share < SHARES; share++)
        values[share] = right[share] / tested[share];
    values[GAIN] = values[ALL] - values[BY_ITEM_RATING];
    values[LEAD] =
        values[ALL] - fmax(values[BY_ITEM_RATING], fmax(values[ALWAYS_PRAISE], values[USUAL_TONE]));
}

static RowScore *score_rows(const Sentences *sentences, const GArray *tested, const EvalData *data,
                            fire_error **err)
{
    g_autofree double *net = net_praise(data);
    RowScore *scores = try_new(RowScore, sentences->count, err);
    for (size_t t = 0; scores && t < tested->len; t++) {
        const TestedClaim *one = &g_array_index(tested, TestedClaim, t);
        const Review *review = &data->reviews->rows[sentences->rows[one->sentence].row];
        const Profile *item = profiles_get(data->corpus_explainer->items, review->item);
        bool above_average = item && item->rating_sum > data->mean_rating * item->reviews;
        score_claim(&scores[one->sentence], one, above_average ? PRAISE : FAULT,
                    net[one->claim->aspect] >= 0 ? PRAISE : FAULT);
    }
    return scores;
}

/* Of the first `count` sentences, under keys that end in `suffix`. */
static bool report_truth(json_t *report, const Sentences *sentences, size_t count,
                         const GArray *tested, const EvalData *data, const char *suffix,
                         fire_error **err)
{
    g_autofree RowScore *scores = score_rows(sentences, tested, data, err);
    if (!scores)
        return false;
    Interval found[KEYS];
    bootstrap(truth_of, scores, tested->len ? count : 0, KEYS, found);
    for (size_t k = 0; k < KEYS; k++) {
        g_autofree char *key = g_strconcat(keys[k], suffix, NULL);
        report_set_interval(report, sentences->system, key, found[k]);
    }
    json_int_t claims = 0;
    for (size_t s = 0; s < count; s++)
        claims += (json_int_t)scores[s].tested[ALL];
    g_autofree char *key = g_strconcat("claims", suffix, NULL);
    json_object_set_new(report_system(report, sentences->system), key, json_integer(claims));
    return true;
}

/* All that a review says of one aspect. */
static char *passage_of(const EvalData *data, size_t row, uint16_t aspect)
{
    GString *passage = g_string_new(NULL);
    size_t count = 0;
    const Mention *mentions = eval_data_mentions(data, row, &count);
    for (size_t m = 0; m < count; m++)
        if (mentions[m].item_aspect == aspect)
            g_string_append_printf(passage, "%.*s. ", (int)mentions[m].length,
                                   data->reviews->rows[row].text + mentions[m].start);
    return g_string_free_and_steal(passage);
}

static bool read_by_classifier(GArray *tested, const Sentences *sentences, const EvalData *data,
                               const ToneModel *classifier, fire_error **err)
{
    if (tested->len == 0)
        return true;
    TestedClaim *claims = (TestedClaim *)tested->data;
    g_autoptr(GPtrArray) passages = g_ptr_array_new_with_free_func(g_free);
    for (size_t t = 0; t < tested->len; t++)
        g_ptr_array_add(passages, passage_of(data, sentences->rows[claims[t].sentence].row,
                                             claims[t].claim->aspect));
    g_autofree float *tones = tone_model_classify(classifier, (const char *const *)passages->pdata,
                                                  passages->len, data->options, err);
    for (size_t t = 0; tones && t < tested->len; t++)
        claims[t].truth = verdict_of(2 * tones[t] - 1);
    return tones != NULL;
}

bool claim_truth_measure(json_t *report, const Sentences *sentences, const EvalData *data,
                         const ToneModel *classifier, fire_error **err)
{
    g_autoptr(GArray) all = list_tested(sentences, sentences->count, data);
    if (!report_truth(report, sentences, sentences->count, all, data, "", err))
        return false;
    if (!classifier) {
        report_missing(report, "claim_truth_outside", "it needs --tone-model DIR");
        return true;
    }
    g_autoptr(GArray) sample = list_tested(sentences, sentences->sample_size, data);
    return read_by_classifier(sample, sentences, data, classifier, err) &&
           report_truth(report, sentences, sentences->sample_size, sample, data, "_outside", err);
}
