#include "evaluate/evaluate.h"

#include "base/memory.h"
#include "base/progress.h"
#include "evaluate/baselines/predictions.h"
#include "evaluate/baselines/sentence_baselines.h"
#include "evaluate/explanations.h"
#include "evaluate/measures/accuracy.h"
#include "evaluate/measures/claims.h"
#include "evaluate/measures/deletion_test.h"
#include "evaluate/measures/human_rating.h"
#include "evaluate/measures/judges.h"
#include "evaluate/measures/lists.h"
#include "evaluate/measures/refits.h"
#include "evaluate/measures/text_overlap.h"
#include "evaluate/measures/tone.h"
#include "evaluate/outputs.h"
#include "evaluate/report/report.h"
#include "evaluate/report/verdict.h"
#include "write/llm_writer.h"

#include <math.h>

/* Few held-out reviews judge a cited aspect, so claims need more rows than wording does. */
enum { ROWS_FOR_CLAIMS = 5000 };

/* The last three may be NULL. */
typedef struct {
    json_t *report;
    const fire_options *options;
    const EvalData *data;
    Llm *llm;
    const ToneModel *tone_model;
} Evaluation;

static bool is_dry_run(const Evaluation *run)
{
    return options_switch(run->options, OPT_DRY_RUN);
}

/* Sentences, whoever wrote them. The first set is the one under test, and the rest its baselines.
 * `data` is NULL if they are not of its rows. */

static bool judge_sentences(const Evaluation *run, Sentences *const *sets, size_t count,
                            const EvalData *data, fire_error **err)
{
    for (size_t s = 0; data && s < count; s++)
        claims_align(sets[s], data);
    if (run->llm && !judges_ask(run->llm, sets, count, data, err))
        return false;
    if (is_dry_run(run))
        return true;

    for (size_t s = 0; s < count; s++)
        checks_report(run->report, sets[s], run->llm ? sets[s]->sample_size : sets[s]->count);
    json_object_set_new(run->report, "judge", json_string(run->llm ? "llm" : "proxy"));
    report_count(run->report, "samples", "judged",
                 run->llm ? sets[0]->sample_size : sets[0]->count);
    if (!run->llm)
        report_missing(run->report, "judges",
                       "the paper's alignment and structure need --llm MODEL");

    if (run->tone_model && !tone_model_read(run->tone_model, sets[0], run->options, err))
        return false;
    tone_measure(run->report, sets[0]);
    const char *sheet = options_text(run->options, OPT_BLANK_SHEET);
    return !sheet || sheet_write(sheet, sets[0], data, err);
}

static bool measure_sentences(const Evaluation *run, Sentences *const *sets, size_t count,
                              const EvalData *data, fire_error **err)
{
    g_autoptr(StringTable) features = wording_features(data, sets[0], run->options, err);
    if (!features || !judge_sentences(run, sets, count, data, err))
        return false;
    for (size_t s = 0; !is_dry_run(run) && s < count; s++)
        if (!wording_measure(run->report, sets[s], data, features, err) ||
            (data && !claims_measure(run->report, sets[s], data, err)))
            return false;
    return true;
}

/* Another system */

static bool measure_ratings(const Evaluation *run, const Sentences *outputs, fire_error **err)
{
    if (outputs->rows[0].row == NO_ROW || isnan(outputs->rows[0].stars)) {
        report_missing(run->report, "weighted_f1",
                       "accuracy needs a project, and a predicted rating for each pair");
        return true;
    }
    g_autofree Outcome *outcomes = try_new(Outcome, outputs->count, err);
    if (!outcomes)
        return false;
    for (size_t s = 0; s < outputs->count; s++) {
        const Sentence *one = &outputs->rows[s];
        double rating = run->data->reviews->rows[one->row].rating;
        outcomes[s] = outcome_of(one->sentiment, NULL, one->stars, sentiment_of(rating), rating);
    }
    accuracy_report(run->report, outputs->system, outcomes, NULL, outputs->count);
    report_missing(run->report, "log_loss", "the outputs have no probabilities");
    return true;
}

static bool evaluate_outputs(const Evaluation *run, fire_error **err)
{
    g_autoptr(Sentences) outputs = outputs_read(run->data, run->options, err);
    if (!outputs)
        return false;
    const EvalData *data = outputs->rows[0].row == NO_ROW ? NULL : run->data;
    if (data && outputs->count < data->test_count)
        progress_warn(run->options, "the outputs cover %zu of the %zu test rows", outputs->count,
                      data->test_count);
    report_count(run->report, "rows", "outputs", outputs->count);
    report_missing(run->report, "claim_truth", "the outputs do not say which tones they claim");
    return (!data || claims_find(outputs, data, err)) &&
           measure_sentences(run, &outputs, 1, data, err) && measure_ratings(run, outputs, err);
}

/* FIRE itself */

static bool compare_ratings(const Evaluation *run, const Prediction *ours, fire_error **err)
{
    const EvalData *data = run->data;
    if (!progress_report(run->options, "fitting the baselines", 0, 0, err))
        return false;
    g_autoptr(Factors) factors = factors_fit(data, err);
    if (!factors)
        return false;

    g_autofree Prediction *majority = predict_majority(data, err);
    g_autofree Prediction *bias = predict_by_rater(data, factors, factors_rate_by_biases, err);
    g_autofree Prediction *mf = predict_by_rater(data, factors, factors_rate, err);
    return majority && bias && mf && accuracy_measure(run->report, "fire", data, ours, NULL, err) &&
           accuracy_measure(run->report, "majority", data, majority, ours, err) &&
           accuracy_measure(run->report, "bias", data, bias, ours, err) &&
           accuracy_measure(run->report, "mf", data, mf, ours, err) &&
           lists_measure(run->report, data, factors, err) &&
           lists_measure_pairs(run->report, data, factors, ours, err);
}

static bool rewrite_sample(const Evaluation *run, const GPtrArray *explanations, fire_error **err)
{
    g_autoptr(GPtrArray) sample = g_ptr_array_new();
    for (size_t t = 0; t < run->data->sample_size; t++)
        g_ptr_array_add(sample, explanations->pdata[t]);
    return llm_write_sentences(run->llm, sample, run->data->aspects, run->data->encoder, err);
}

static bool compare_sentences(const Evaluation *run, const GPtrArray *explanations,
                              const Prediction *predictions, fire_error **err)
{
    const EvalData *data = run->data;
    if (options_is(run->options, OPT_WRITER, "llm") && !rewrite_sample(run, explanations, err))
        return false;
    g_autoptr(Sentences) ours = explanations_as_sentences(data, explanations, predictions, err);
    g_autoptr(Sentences) popular = baseline_popular(data, explanations->len, err);
    g_autoptr(Sentences) retrieval = baseline_retrieval(data, explanations->len, err);
    if (!ours || !popular || !retrieval ||
        !measure_sentences(run, (Sentences *[]){ours, popular, retrieval}, 3, data, err))
        return false;

    explanations_report(run->report, data, explanations);
    weight_measure_deletion(run->report, data, ours);
    weight_measure_aspects(run->report, data, ours);
    report_count(run->report, "samples", "claims", ours->count);
    return true;
}

static bool refit(const Evaluation *run, const GPtrArray *explanations, const Prediction *ours,
                  fire_error **err)
{
    if (!options_switch(run->options, OPT_NO_REFITS))
        return refit_placebo(run->report, run->data, ours, err) &&
               refit_other_seed(run->report, run->data, explanations, err);
    report_missing(run->report, "placebo", "--no-refits skipped it");
    report_missing(run->report, "stability", "--no-refits skipped it");
    return true;
}

/* Sentences come first: a budget or a pending batch should stop the run before its slow part. */
static bool evaluate_project(const Evaluation *run, fire_error **err)
{
    const EvalData *data = run->data;
    size_t explained = CLAMP(ROWS_FOR_CLAIMS, data->sample_size, data->test_count);
    g_autofree Prediction *ours = predict_by_model(data, data->corpus_explainer, err);
    g_autoptr(GPtrArray) explanations =
        explanations_of(data, data->corpus_explainer, explained, err);
    if (!ours || !explanations || !compare_sentences(run, explanations, ours, err))
        return false;
    if (is_dry_run(run))
        return true;
    if (!compare_ratings(run, ours, err) || !refit(run, explanations, ours, err))
        return false;
    json_object_set_new(run->report, "method", json_string(model_capabilities(data->model)->name));
    verdict_add(run->report);
    return true;
}

/* Setting up */

static bool check_call(bool has_project, const fire_options *options, fire_error **err)
{
    bool outputs = options_given(options, OPT_OUTPUTS), llm = options_given(options, OPT_LLM);
    bool llm_writes = options_is(options, OPT_WRITER, "llm");
    const char *sheet = options_text(options, OPT_BLANK_SHEET);
    if (!has_project && !outputs)
        return fail(err, FIRE_BAD_INPUT,
                    "name a project, or give --outputs FILE or --filled-sheet FILE");
    if (!llm && (llm_writes || options_switch(options, OPT_DRY_RUN)))
        return fail(err, FIRE_BAD_INPUT, "%s needs --llm MODEL",
                    llm_writes ? "--writer llm" : "--dry-run");
    if (outputs && llm_writes)
        return fail(err, FIRE_BAD_INPUT, "--writer has nothing to write when --outputs is given");
    if (llm && !has_project && options_switch(options, OPT_LLM_BATCH))
        return fail(err, FIRE_BAD_INPUT, "--llm-batch needs a project, to remember the batch in");
    if (sheet && g_file_test(sheet, G_FILE_TEST_EXISTS))
        return fail(err, FIRE_BAD_INPUT, "%s exists, and may hold ratings; choose another name",
                    sheet);
    if (llm && !has_project)
        progress_warn(options, "with no project to keep them in, the LLM's answers are not saved");
    return true;
}

static void report_usage(json_t *report, const Llm *llm)
{
    g_autofree char *summary = llm_describe_usage(llm);
    json_object_set_new(report, "llm", llm_usage(llm));
    json_object_set_new(report_section(report, "llm"), "summary", json_string(summary));
}

static bool run_measures(json_t *report, const EvalData *data, const LlmCache *cache,
                         const fire_options *options, fire_error **err)
{
    const char *tone_folder = options_text(options, OPT_TONE_MODEL);
    g_autoptr(ToneModel) tone_model = tone_folder ? tone_model_load(tone_folder, err) : NULL;
    if (tone_folder && !tone_model)
        return false;
    bool judged = options_given(options, OPT_LLM);
    g_autoptr(Llm) llm = judged ? llm_new(options, cache, err) : NULL;
    if (judged && !llm)
        return false;

    Evaluation run = {report, options, data, llm, tone_model};
    bool ok = data && !options_given(options, OPT_OUTPUTS) ? evaluate_project(&run, err)
                                                           : evaluate_outputs(&run, err);
    if (is_dry_run(&run))
        json_object_clear(report);
    if (llm)
        report_usage(report, llm);
    return ok;
}

static bool run_on_project(json_t *report, fire_project *project, const fire_options *options,
                           fire_error **err)
{
    g_autoptr(EvalData) data = eval_data_new(project, options, err);
    if (!data)
        return false;
    for (Part part = PART_TRAIN; part <= PART_TEST; part++)
        report_count(report, "rows", part_name(part), reviews_count_part(data->reviews, part));
    return run_measures(report, data, data->snapshot->llm_cache, data->options, err);
}

json_t *evaluate(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(json_t) report = json_object();
    bool rated = options_given(options, OPT_FILLED_SHEET);
    if (rated && !sheets_summarise(report, options, err))
        return NULL;
    if (rated && !project && !options_given(options, OPT_OUTPUTS))
        return g_steal_pointer(&report);
    bool ok = check_call(project != NULL, options, err) &&
              (project ? run_on_project(report, project, options, err)
                       : run_measures(report, NULL, NULL, options, err));
    return ok ? g_steal_pointer(&report) : NULL;
}
