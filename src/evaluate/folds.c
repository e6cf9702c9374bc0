/* Folds share training rows, so their figures vary less than those of fresh data would. Intervals
 * are therefore by the corrected resampled t (Nadeau and Bengio, 2003): the variance of the mean of
 * k figures is s^2 (1/k + test rows / training rows), and not s^2 / k. */
#include "evaluate/folds.h"

#include "evaluate/evaluate.h"
#include "evaluate/report/report.h"
#include "evaluate/report/verdict.h"
#include "project/project.h"

#include <math.h>

/* The 97.5th percentile of Student's t, by its degrees of freedom. */
static const double student_t[] = {NAN,   12.706, 4.303, 3.182, 2.776, 2.571, 2.447,
                                   2.365, 2.306,  2.262, 2.228, 2.201, 2.179, 2.160,
                                   2.145, 2.131,  2.120, 2.110, 2.101, 2.093};

enum { MOST_FOLDS = G_N_ELEMENTS(student_t) };

/* Of the folds that have a figure. */
typedef struct {
    size_t count;
    double mean, squares;
} Moments;

/* Welford's update. */
static void moments_add(Moments *moments, double value)
{
    if (isnan(value))
        return;
    double step = value - moments->mean;
    moments->mean += step / (double)++moments->count;
    moments->squares += step * (value - moments->mean);
}

static double deviation_of(const Moments *moments)
{
    return moments->count > 1 ? sqrt(moments->squares / (double)(moments->count - 1)) : NAN;
}

static Interval interval_of(const Moments *moments, const json_t *report)
{
    if (moments->count == 0)
        return (Interval){NAN, NAN, NAN};
    const json_t *rows = json_object_get(report, "rows");
    double correction = json_number_at(rows, "test") / json_number_at(rows, "train");
    double reach = student_t[moments->count - 1] * deviation_of(moments) *
                   sqrt(1 / (double)moments->count + correction);
    return (Interval){moments->mean, moments->mean - reach, moments->mean + reach};
}

static void merge_measure(json_t *report, const json_t *folds, const char *system,
                          const char *measure)
{
    Moments values = {0}, differences = {0};
    for (size_t f = 0; f < json_array_size(folds); f++) {
        const json_t *fold = json_array_get(folds, f);
        moments_add(&values, report_get(fold, system, measure));
        moments_add(&differences, report_difference(fold, system, measure).value);
    }
    report_set_interval(report, system, measure, interval_of(&values, report));
    report_set_difference(report, system, measure, interval_of(&differences, report));
    report_set_deviation(report, system, measure, deviation_of(&values));
}

static void merge_systems(json_t *report, const json_t *folds, const json_t *fold)
{
    const char *system = NULL, *measure = NULL;
    json_t *figures = NULL, *value = NULL;
    json_object_foreach (json_object_get(fold, "systems"), system, figures)
        json_object_foreach (figures, measure, value)
            if ((json_is_number(value) || json_is_null(value)) &&
                !json_object_get(report_system(report, system), measure))
                merge_measure(report, folds, system, measure);
}

static json_t *merge(json_t *folds)
{
    static const char *const of_first[] = {"rows", "samples", "method", "judge", "missing"};
    const json_t *first = json_array_get(folds, 0);
    json_t *report = json_object();
    for (size_t k = 0; k < G_N_ELEMENTS(of_first); k++)
        json_object_set(report, of_first[k], json_object_get(first, of_first[k]));
    for (size_t f = 0; f < json_array_size(folds); f++)
        merge_systems(report, folds, json_array_get(folds, f));
    if (json_object_get(first, "verdict"))
        verdict_add(report);
    json_object_set(report, "folds", folds);
    return report;
}

static json_t *evaluate_fold(fire_project *project, size_t number, const fire_options *given,
                             fire_error **err)
{
    g_autoptr(fire_options) options = options_copy(given);
    g_autofree char *digits = g_strdup_printf("%zu", number);
    options_unset(options, OPT_OUTPUTS);
    for (const char *const *pattern = options_list(given, OPT_OUTPUTS); *pattern; pattern++) {
        g_autoptr(GString) path = g_string_new(*pattern);
        g_string_replace(path, "{fold}", digits, 0);
        if (!options_set(options, OPT_OUTPUTS, path->str, err))
            return NULL;
    }
    json_t *report = evaluate(project, options, err);
    if (!report)
        error_prefix(err, "fold %zu", number);
    return report;
}

/* A system must have one name in every fold, and its files' names differ. */
static bool check_call(size_t folds, const fire_options *options, fire_error **err)
{
    if (folds > MOST_FOLDS)
        return fail(err, FIRE_BAD_INPUT, "there are %zu folds, expected at most %d", folds,
                    MOST_FOLDS);
    for (const char *const *given = options_list(options, OPT_OUTPUTS); *given; given++)
        if (!g_pattern_match_simple("?*=*{fold}*", *given))
            return fail(
                err, FIRE_BAD_INPUT,
                "--outputs is \"%s\"; with several projects, expected a name and a file for "
                "each, as in peter=out/{fold}.jsonl",
                *given);
    return !(options_given(options, OPT_LLM) || options_given(options, OPT_BLANK_SHEET) ||
             options_given(options, OPT_FILLED_SHEET)) ||
           fail(err, FIRE_BAD_INPUT, "--llm and the sheets take one project at a time");
}

json_t *evaluate_folds(fire_project *project, const char *const *others,
                       const fire_options *options, fire_error **err)
{
    size_t count = 1 + g_strv_length((char **)others);
    if (!check_call(count, options, err))
        return NULL;
    g_autoptr(json_t) folds = json_array();
    for (size_t f = 0; f < count; f++) {
        g_autoptr(fire_project) other =
            f > 0 ? project_open(others[f - 1], project_options(project), err) : NULL;
        if ((f > 0 && !other) ||
            json_array_append_new(folds,
                                  evaluate_fold(f > 0 ? other : project, f + 1, options, err)) != 0)
            return NULL;
    }
    return merge(folds);
}
