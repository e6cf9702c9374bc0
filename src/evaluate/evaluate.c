#include "evaluate/evaluate.h"

#include "base/progress.h"
#include "evaluate/baselines/predictions.h"
#include "evaluate/baselines/sentence_baselines.h"
#include "evaluate/explanations.h"
#include "evaluate/measures/accuracy.h"
#include "evaluate/measures/claim_truth.h"
#include "evaluate/measures/claims.h"
#include "evaluate/measures/deletion_test.h"
#include "evaluate/measures/human_rating.h"
#include "evaluate/measures/item_sentences.h"
#include "evaluate/measures/judges.h"
#include "evaluate/measures/lists.h"
#include "evaluate/measures/pair_order.h"
#include "evaluate/measures/refits.h"
#include "evaluate/measures/text_overlap.h"
#include "evaluate/measures/tone.h"
#include "evaluate/outputs/outputs.h"
#include "evaluate/report/report.h"
#include "evaluate/report/systems.h"
#include "evaluate/report/verdict.h"
#include "write/llm_writer.h"

/* Few held-out reviews judge a cited aspect, so claims need more rows than wording does. */
enum { ROWS_FOR_CLAIMS = 5000 };

typedef struct {
    json_t *report;
    const fire_options *options;
    const EvalData *data; /* NULL for outputs of no project. */
    GPtrArray *outputs;
    Llm *llm;                    /* May be NULL, ... */
    const ToneModel *tone_model; /* ... as may this. */
} Evaluation;

static bool is_dry_run(const Evaluation *run)
{
    return options_switch(run->options, OPT_DRY_RUN);
}

/* Sentences, whoever wrote them. */

static bool measure_tone(const Evaluation *run, Sentences *sentences, fire_error **err)
{
    if (run->tone_model && !tone_model_read(run->tone_model, sentences, run->options, err))
        return false;
    tone_measure(run->report, sentences);
    return true;
}

static bool measure_set(const Evaluation *run, Sentences *set, const StringTable *features,
                        fire_error **err)
{
    bool baseline = set->paired_with && system_is_ours(set->system);
    checks_report(run->report, set, run->llm ? set->sample_size : set->count);
    if (run->data)
        claims_report_alignment(run->report, set, run->data);
    return (baseline || measure_tone(run, set, err)) &&
           wording_measure(run->report, set, run->data, features, err) &&
           (!run->data || claim_truth_measure(run->report, set, run->data, run->tone_model, err));
}

static void report_judge(const Evaluation *run, const Sentences *first)
{
    json_object_set_new(run->report, "judge", json_string(run->llm ? "llm" : "proxy"));
    report_count(run->report, "samples", "judged", run->llm ? first->sample_size : first->count);
    if (!run->llm)
        report_missing(run->report, "judges",
                       "the paper's alignment and structure need --llm MODEL");
}

/* `rated` is the set that goes on the sheet for people to rate. */
static bool measure_sentences(const Evaluation *run, const GPtrArray *all, const Sentences *rated,
                              fire_error **err)
{
    Sentences *const *sets = (Sentences *const *)all->pdata;
    g_autoptr(StringTable) features = wording_features(run->data, sets[0], run->options, err);
    for (size_t s = 0; run->data && s < all->len; s++)
        claims_align(sets[s], run->data);
    if (!features || (run->llm && !judges_ask(run->llm, sets, all->len, run->data, err)))
        return false;
    if (is_dry_run(run))
        return true;

    report_judge(run, sets[0]);
    for (size_t s = 0; s < all->len; s++)
        if (!progress_report(run->options, "measuring sentences", s, all->len, err) ||
            !measure_set(run, sets[s], features, err))
            return false;
    const char *sheet = options_text(run->options, OPT_BLANK_SHEET);
    return !sheet || sheet_write(sheet, rated, run->data, err);
}

/* Other systems' figures are quoted from every row, so by default those are all measured. */
static void choose_sample(const Evaluation *run, Sentences *set)
{
    bool sampled = run->outputs->len == 0 || options_given(run->options, OPT_SAMPLE) ||
                   options_is(run->options, OPT_WRITER, "llm");
    set->sample_size = MIN(set->count, (size_t)options_integer(run->options, OPT_SAMPLE));
    set->worded = sampled ? set->sample_size : set->count;
}

/* Borrowed. */
static GPtrArray *sentences_of_outputs(const Evaluation *run)
{
    GPtrArray *sets = g_ptr_array_new();
    for (size_t o = 0; o < run->outputs->len; o++) {
        const Output *output = run->outputs->pdata[o];
        if (output->has_text)
            g_ptr_array_add(sets, output->rows);
    }
    return sets;
}

/* Outputs of no project */

static bool evaluate_outputs_alone(const Evaluation *run, fire_error **err)
{
    outputs_pair_by_reference(run->outputs, run->options);
    g_autoptr(GPtrArray) sets = sentences_of_outputs(run);
    for (size_t s = 0; s < sets->len; s++)
        choose_sample(run, sets->pdata[s]);
    const Sentences *first = sets->pdata[0];
    report_count(run->report, "rows", "outputs", first->count);
    report_missing(run->report, "claim_truth", "the outputs do not say which tones they claim");
    report_missing(run->report, "weighted_f1",
                   "accuracy needs a project, and a predicted rating for each pair");
    return measure_sentences(run, sets, first, err);
}

/* FIRE, beside its baselines and any outputs */

static bool compare_outputs_ratings(const Evaluation *run, const Prediction *ours, fire_error **err)
{
    for (size_t o = 0; o < run->outputs->len; o++) {
        const Output *output = run->outputs->pdata[o];
        if (output->has_ratings &&
            !accuracy_measure_ratings(run->report, output->rows, run->data, ours, err))
            return false;
    }
    return true;
}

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
           compare_outputs_ratings(run, ours, err) &&
           accuracy_measure(run->report, "majority", data, majority, ours, err) &&
           accuracy_measure(run->report, "bias", data, bias, ours, err) &&
           accuracy_measure(run->report, "mf", data, mf, ours, err) &&
           lists_measure(run->report, data->snapshot, factors, run->outputs, err) &&
           pair_order_measure(run->report, data, factors, ours, err);
}

static bool rewrite_sample(const Evaluation *run, const GPtrArray *explanations, fire_error **err)
{
    g_autoptr(GPtrArray) sample = g_ptr_array_new();
    for (size_t t = 0; t < run->data->sample_size; t++)
        g_ptr_array_add(sample, explanations->pdata[t]);
    return llm_write_sentences(run->llm, sample, run->data->aspects, run->data->encoder, err);
}

/* `ours` has FIRE's sentences and then the baselines', and ends in NULL. */
static bool measure_beside_outputs(const Evaluation *run, Sentences *const *ours, fire_error **err)
{
    g_autoptr(GPtrArray) sets = sentences_of_outputs(run);
    for (size_t s = 0; s < sets->len; s++)
        if (!claims_find(sets->pdata[s], run->data, err))
            return false;
    const Sentences *rated = sets->len > 0 ? sets->pdata[0] : *ours;
    for (int s = 0; ours[s]; s++)
        g_ptr_array_insert(sets, s, ours[s]);
    for (size_t s = 0; s < sets->len; s++) {
        Sentences *set = sets->pdata[s];
        set->paired_with = s > 0 ? *ours : NULL;
        outputs_share_references(run->outputs, set);
        choose_sample(run, set);
    }
    return measure_sentences(run, sets, rated, err);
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
        !measure_beside_outputs(run, (Sentences *[]){ours, popular, retrieval, NULL}, err))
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
    size_t explained = run->outputs->len > 0
                           ? data->test_count
                           : CLAMP(ROWS_FOR_CLAIMS, data->sample_size, data->test_count);
    g_autofree Prediction *ours = predict_by_model(data, data->corpus_explainer, err);
    g_autoptr(GPtrArray) explanations =
        explanations_of(data, data->corpus_explainer, explained, err);
    if (!ours || !explanations || !compare_sentences(run, explanations, ours, err))
        return false;
    if (is_dry_run(run))
        return true;
    if (!compare_ratings(run, ours, err))
        return false;
    json_object_set_new(run->report, "method", json_string(model_capabilities(data->model)->name));
    if (run->outputs->len > 0) /* A comparison has no use for the refits or the verdict. */
        return true;
    if (!item_sentences_measure(run->report, data, err) || !refit(run, explanations, ours, err))
        return false;
    verdict_add(run->report);
    return true;
}

static bool evaluate_shared_rows(Evaluation run, fire_error **err)
{
    g_autoptr(GArray) rows = outputs_keep_shared_rows(run.outputs, run.data, err);
    if (!rows)
        return false;
    EvalData shared = *run.data;
    shared.tests = (uint32_t *)rows->data;
    shared.test_count = rows->len;
    shared.sample_size = MIN(shared.sample_size, rows->len);
    run.data = &shared;
    if (run.outputs->len > 0)
        report_count(run.report, "rows", "outputs", rows->len);
    return evaluate_project(&run, err);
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
    if (!has_project && llm_writes)
        return fail(err, FIRE_BAD_INPUT, "--writer has nothing to write without a project");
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
    g_autoptr(GPtrArray) outputs = outputs_read(data, options, err);
    if (!outputs)
        return false;
    bool of_project = outputs_are_of_project(outputs);
    if (of_project && !data)
        return fail(err, FIRE_BAD_INPUT, "name the project to test the ranked lists on");
    const char *tone_folder = options_text(options, OPT_TONE_MODEL);
    g_autoptr(ToneModel) tone_model = tone_folder ? tone_model_load(tone_folder, err) : NULL;
    if (tone_folder && !tone_model)
        return false;
    bool judged = options_given(options, OPT_LLM);
    g_autoptr(Llm) llm = judged ? llm_new(options, cache, err) : NULL;
    if (judged && !llm)
        return false;

    if (data && !of_project)
        progress_warn(
            options, "records in a .txt file name no user or item, so FIRE is not set beside them");
    Evaluation run = {report, options, of_project ? data : NULL, outputs, llm, tone_model};
    bool ok = of_project ? evaluate_shared_rows(run, err) : evaluate_outputs_alone(&run, err);
    if (is_dry_run(&run))
        json_object_clear(report);
    if (llm)
        report_usage(report, llm);
    return ok;
}

static bool evaluate_lists_alone(json_t *report, const Snapshot *snapshot, fire_error **err)
{
    g_autoptr(GPtrArray) outputs = outputs_read(NULL, snapshot->options, err);
    if (!outputs || !outputs_are_of_project(outputs) || options_given(snapshot->options, OPT_LLM)) {
        error_set(err, FIRE_BAD_INPUT, "sentences need test reviews");
        error_prefix(err, "the project has only events, so only lists can be scored");
        return false;
    }
    report_missing(report, "claim_truth",
                   "ratings and sentences need test reviews, and the project has only events");
    return lists_measure(report, snapshot, NULL, outputs, err);
}

static bool run_on_project(json_t *report, fire_project *project, const fire_options *options,
                           fire_error **err)
{
    g_autoptr(Snapshot) snapshot = snapshot_load_with_events(project, options, err);
    if (!snapshot)
        return false;
    if (snapshot->events->count && !reviews_count_part(snapshot->corpus.reviews, PART_TEST))
        return evaluate_lists_alone(report, snapshot, err);
    g_autoptr(EvalData) data = eval_data_new(g_steal_pointer(&snapshot), err);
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
