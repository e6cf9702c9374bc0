#include "evaluate/measures/deletion_test.h"

#include "base/random.h"
#include "evaluate/report/report.h"

#include <math.h>

static bool is_reason(const Sentence *sentence, size_t aspect)
{
    for (size_t c = 0; c < sentence->claim_count; c++)
        if (sentence->claims[c].aspect == aspect)
            return sentence->claims[c].reason;
    return false;
}

static size_t list_reasons(const Sentence *sentence, uint16_t reasons[MOST_CLAIMS])
{
    size_t count = 0;
    for (size_t c = 0; c < sentence->claim_count; c++)
        if (sentence->claims[c].reason)
            reasons[count++] = sentence->claims[c].aspect;
    return count;
}

/* Only aspects that the pair's reviews mention: the rest are at their average already, and would be
 * too easy to beat. */
static size_t draw_others(const EvalData *data, const Sentence *sentence, const Pair *pair,
                          size_t wanted, uint16_t others[MOST_CLAIMS])
{
    uint32_t pool[MAX_ASPECTS * OWNERS];
    size_t count = 0;
    for (size_t a = 0; a < data->aspects->count; a++) {
        const Profile *owner = data->aspects->rows[a].side == SIDE_NEED ? pair->user : pair->item;
        if (!is_reason(sentence, a) && profile_totals(owner, a)->mentions > 0)
            pool[count++] = (uint32_t)a;
    }
    random_shuffle(&(Random){sentence->row}, pool, count);
    for (size_t o = 0; o < MIN(wanted, count); o++)
        others[o] = (uint16_t)pool[o];
    return MIN(wanted, count);
}

/* Where the pair has fewer other aspects than reasons, only as many of the reasons are deleted. */
static bool delete_both(const EvalData *data, const Sentence *sentence, double *cited,
                        double *uncited)
{
    uint16_t reasons[MOST_CLAIMS], others[MOST_CLAIMS];
    Pair pair =
        eval_data_question(data->corpus_explainer, &data->reviews->rows[sentence->row]).pair;
    size_t count = draw_others(data, sentence, &pair, list_reasons(sentence, reasons), others);
    if (count == 0)
        return false;
    double score = model_score_without(data->model, &pair, NULL, 0);
    *cited = fabs(score - model_score_without(data->model, &pair, reasons, count));
    *uncited = fabs(score - model_score_without(data->model, &pair, others, count));
    return true;
}

void weight_measure_deletion(json_t *report, const EvalData *data, const Sentences *ours)
{
    g_autofree double *cited = g_new(double, data->sample_size);
    g_autofree double *uncited = g_new(double, data->sample_size);
    g_autofree double *gains = g_new(double, data->sample_size);
    size_t rows = 0;
    for (size_t t = 0; t < data->sample_size; t++)
        if (delete_both(data, &ours->rows[t], &cited[rows], &uncited[rows])) {
            gains[rows] = cited[rows] - uncited[rows];
            rows++;
        }
    report_set_interval(report, "fire", "deletion", bootstrap_mean(cited, rows));
    report_set_interval(report, "fire", "deletion_other", bootstrap_mean(uncited, rows));
    report_set_interval(report, "fire", "deletion_gain", bootstrap_mean(gains, rows));
    report_count(report, "samples", "deletion", rows);
    if (rows == 0)
        report_missing(report, "deletion",
                       "no pair has both a reason and another aspect to delete");
}

typedef struct {
    size_t aspect;
    double weight, cited;
} Weight;

static int heaviest_first(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    double x = ((const Weight *)a)->weight, y = ((const Weight *)b)->weight;
    return (x < y) - (x > y);
}

void weight_measure_aspects(json_t *report, const EvalData *data, const Sentences *ours)
{
    size_t count = data->aspects->count;
    g_autofree Weight *weights = g_new0(Weight, count + 1);
    for (size_t t = 0; t < data->sample_size; t++) {
        Pair pair = eval_data_question(data->corpus_explainer, eval_data_test(data, t)).pair;
        g_autofree Attribution *attribution = model_attribute(data->model, &pair);
        for (size_t a = 0; a < count; a++) {
            weights[a].aspect = a;
            weights[a].weight += fabs(attribution->shares[a].contribution);
            weights[a].cited += is_reason(&ours->rows[t], a);
        }
    }
    g_sort_array(weights, count, sizeof *weights, heaviest_first, NULL);

    json_t *listed = json_array();
    double rows = (double)data->sample_size;
    for (const Weight *one = weights; one < weights + count && one->weight > 0; one++)
        json_array_append_new(listed,
                              json_pack("{sI ss sf sf}", "aspect", (json_int_t)one->aspect, "name",
                                        data->aspects->rows[one->aspect].name, "weight",
                                        one->weight / rows, "cited", one->cited / rows));
    json_object_set_new(report, "aspects", listed);
}
