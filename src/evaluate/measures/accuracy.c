#include "evaluate/measures/accuracy.h"

#include "base/memory.h"
#include "evaluate/report/report.h"
#include "metrics/predictions.h"

G_STATIC_ASSERT((int)CLASSES == (int)SENTIMENTS);

static const struct {
    const char *key;
    double (*of)(const Accuracy *accuracy);
} measures[] = {
    {"weighted_f1", accuracy_weighted_f1},
    {"macro_f1", accuracy_macro_f1},
    {"log_loss", accuracy_log_loss},
    {"rmse", accuracy_rmse},
    {"mae", accuracy_mae},
};

enum { MEASURES = G_N_ELEMENTS(measures) };

typedef struct {
    const Outcome *theirs, *ours;
} Baselines;

/* Their measures, then ours less theirs. */
static void compare(const void *context, const uint32_t *rows, size_t count, double *values)
{
    const Baselines *baselines = context;
    Accuracy theirs = {0}, ours = {0};
    for (size_t r = 0; r < count; r++) {
        accuracy_add(&theirs, &baselines->theirs[rows[r]]);
        accuracy_add(&ours, &baselines->ours[rows[r]]);
    }
    for (size_t m = 0; m < MEASURES; m++) {
        values[m] = measures[m].of(&theirs);
        values[MEASURES + m] = measures[m].of(&ours) - values[m];
    }
}

static void report_classes(json_t *system, const Outcome *outcomes, size_t count)
{
    Accuracy accuracy = {0};
    for (size_t r = 0; r < count; r++)
        accuracy_add(&accuracy, &outcomes[r]);

    for (Sentiment truth = 0; truth < SENTIMENTS; truth++) {
        g_autofree char *recall = g_strconcat("recall_", sentiment_name(truth), NULL);
        json_object_set_new(system, recall, report_number(accuracy_recall(&accuracy, truth)));
        json_t *row = report_section(report_section(system, "confusion"), sentiment_name(truth));
        for (Sentiment label = 0; label < SENTIMENTS; label++)
            json_object_set_new(row, sentiment_name(label),
                                json_integer((json_int_t)accuracy.confusion[truth][label]));
    }
}

static void report_outcomes(json_t *report, const char *system, const Outcome *outcomes,
                            const Outcome *ours, size_t count)
{
    Interval found[2 * MEASURES];
    bootstrap(compare, &(Baselines){outcomes, ours ? ours : outcomes}, count, G_N_ELEMENTS(found),
              found);
    for (size_t m = 0; m < MEASURES; m++) {
        report_set_interval(report, system, measures[m].key, found[m]);
        if (ours)
            report_set_difference(report, system, measures[m].key, found[MEASURES + m]);
    }
    report_classes(report_system(report, system), outcomes, count);
}

static Outcome *outcomes_of(const EvalData *data, const Prediction *predictions, fire_error **err)
{
    Outcome *outcomes = try_new(Outcome, data->test_count, err);
    for (size_t t = 0; outcomes && t < data->test_count; t++) {
        double rating = eval_data_test(data, t)->rating;
        outcomes[t] = outcome_of(predictions[t].sentiment, predictions[t].probabilities,
                                 predictions[t].stars, sentiment_of(rating), rating);
    }
    return outcomes;
}

/* Each row states three probabilities, and all of them count. */
static void report_calibration(json_t *system, const EvalData *data, const Prediction *predictions)
{
    Reliability reliability = {0};
    for (size_t t = 0; t < data->test_count; t++)
        for (Sentiment label = 0; label < SENTIMENTS; label++)
            reliability_add(&reliability, predictions[t].probabilities[label],
                            label == sentiment_of(eval_data_test(data, t)->rating));

    json_t *curve = json_array();
    for (int b = 0; b < RELIABILITY_BINS; b++) {
        double count = (double)reliability.bins[b].rows;
        if (count > 0)
            json_array_append_new(
                curve, json_pack("{sf sf sI}", "stated", reliability.bins[b].probability / count,
                                 "observed", (double)reliability.bins[b].came_true / count, "count",
                                 (json_int_t)count));
    }
    json_object_set_new(system, "calibration", curve);
    json_object_set_new(system, "calibration_error",
                        report_number(reliability_error(&reliability)));
}

bool accuracy_measure(json_t *report, const char *system, const EvalData *data,
                      const Prediction *predictions, const Prediction *ours, fire_error **err)
{
    g_autofree Outcome *outcomes = outcomes_of(data, predictions, err);
    g_autofree Outcome *our_outcomes = ours ? outcomes_of(data, ours, err) : NULL;
    if (!outcomes || (ours && !our_outcomes))
        return false;
    report_outcomes(report, system, outcomes, our_outcomes, data->test_count);
    report_calibration(report_system(report, system), data, predictions);
    return true;
}

bool accuracy_measure_ratings(json_t *report, const Sentences *rows, const EvalData *data,
                              const Prediction *ours, fire_error **err)
{
    g_autofree Outcome *outcomes = try_new(Outcome, data->test_count, err);
    g_autofree Outcome *our_outcomes = outcomes_of(data, ours, err);
    if (!outcomes || !our_outcomes)
        return false;
    for (size_t t = 0; t < data->test_count; t++) {
        double rating = eval_data_test(data, t)->rating;
        outcomes[t] = outcome_of(rows->rows[t].sentiment, NULL, rows->rows[t].stars,
                                 sentiment_of(rating), rating);
    }
    report_outcomes(report, rows->system, outcomes, our_outcomes, data->test_count);
    return true;
}
