/* The search is a function of its trials' losses, and each loss is saved under its settings. So to
 * resume is to start again: known trials cost nothing, and lead to the same next one. */
#include "fit/tune.h"

#include "aspects/clustering.h"
#include "base/progress.h"
#include "base/random.h"
#include "fit/checkpoints.h"
#include "fit/stages.h"
#include "fit/tpe.h"
#include "metrics/predictions.h"

#include <math.h>

enum { PAPERS_TRIALS = 300 };

#define NOTE "losses"

/* The values of one option: `choices`, or else steps from `least` to `most`. */
typedef struct {
    Option option;
    double least, most, step;
    const char *choices;
} Range;

/* The paper's Table 7. Clusters come in few sizes, so that trials can share a clustering. */
static const Range ranges[] = {
    {OPT_ASPECTS, .choices = "20 28 38 52 68 90 120 160 215 285 380 500"},
    {OPT_CLUSTER_ITERATIONS, .choices = "25 50 100"},
    {OPT_ROUNDS, 100, 2000, 100},
    {OPT_ETA, 0.05, 0.5, 0.05},
    {OPT_MAX_DEPTH, 5, 20, 1},
    {OPT_MIN_CHILD_WEIGHT, 1, 10, 1},
    {OPT_COLSAMPLE_BYTREE, 0.5, 1, 0.05},
    {OPT_MIN_SPLIT_LOSS, 0, 5, 0.05},
    {OPT_CLASS_WEIGHTS, .choices = "none balanced"},
};

G_STATIC_ASSERT(G_N_ELEMENTS(ranges) <= TPE_MOST_DIMENSIONS);

typedef struct {
    Fit *fit;
    const fire_options *options;
    const Range *open[G_N_ELEMENTS(ranges)]; /* Those that the user left to us. */
    size_t dimensions, done, wanted;
    json_t *losses; /* By a hash of the settings. */
} Search;

/* Settings */

static char *value_at(const Range *range, double position)
{
    if (range->choices) {
        g_auto(GStrv) choices = g_strsplit(range->choices, " ", -1);
        return g_strdup(choices[(size_t)(position * g_strv_length(choices))]);
    }
    double steps = round((range->most - range->least) / range->step) + 1;
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%g",
                                    range->least + floor(position * steps) * range->step));
}

static bool set_point(const Search *search, const double *point, fire_options *options,
                      fire_error **err)
{
    for (size_t d = 0; d < search->dimensions; d++) {
        g_autofree char *value = value_at(search->open[d], point[d]);
        if (!options_set(options, search->open[d]->option, value, err))
            return false;
    }
    return true;
}

static char *settings_key(const fire_options *options)
{
    uint64_t hash = hash_number(MODEL_VERSION, CLUSTERING_VERSION);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if ((option_specs[option].uses & REMEMBERED) && options_given(options, option))
            hash = hash_text(hash_text(hash, option_specs[option].name),
                             options_text(options, option));
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash);
}

/* One trial */

/* The paper's method is judged by the paper's measure. The linked method's cut points are already
 * tuned for F1 on these rows, and what is left of it is noise; its log loss is steadier. */
static bool validation_loss(const Model *model, const Corpus *corpus, int threads, double *loss,
                            fire_error **err)
{
    g_autoptr(Profiles) users = profiles_without_fold(corpus, OWNER_USER, FOLDS, threads, err);
    g_autoptr(Profiles) items = profiles_without_fold(corpus, OWNER_ITEM, FOLDS, threads, err);
    if (!users || !items)
        return false;

    Accuracy accuracy = {0};
    for (size_t r = 0; r < corpus->reviews->count; r++) {
        const Review *review = &corpus->reviews->rows[r];
        if (review->part != PART_VALIDATION)
            continue;
        Pair pair = {profiles_get(users, review->user), profiles_get(items, review->item)};
        Prediction prediction;
        model_predict(model, &pair, 1, &prediction);
        Outcome outcome =
            outcome_of(prediction.sentiment, prediction.probabilities, prediction.stars,
                       sentiment_of(review->rating), review->rating);
        accuracy_add(&accuracy, &outcome);
    }
    if (accuracy.rows == 0)
        return fail(err, FIRE_BAD_INPUT, "cannot tune: there are no validation rows");
    *loss = model_capabilities(model)->tunes_cuts ? accuracy_log_loss(&accuracy)
                                                  : 1 - accuracy_weighted_f1(&accuracy);
    return true;
}

static bool run_trial(Search *search, const fire_options *options, double *loss, fire_error **err)
{
    Corpus corpus;
    g_autoptr(Model) model = fit_trial(search->fit, options, &corpus, err);
    return model && validation_loss(model, &corpus, options_threads(options), loss, err);
}

/* A trial's stages show as one bar, and only the final fit's warnings are worth hearing. */
static bool show_search(void *data, const char *stage, size_t done G_GNUC_UNUSED,
                        size_t total G_GNUC_UNUSED, const char *note G_GNUC_UNUSED)
{
    const Search *search = data;
    return !stage || options_notify(search->options, "tuning", search->done, search->wanted, stage);
}

static fire_options *trial_options(Search *search)
{
    fire_options *options = options_copy(search->options);
    fire_options_set_progress(options, show_search, search);
    return options;
}

/* NaN if it is unknown and too `late` to find out. */
static bool find_loss(Search *search, const fire_options *options, bool late, double *loss,
                      fire_error **err)
{
    g_autofree char *key = settings_key(options);
    if (!json_object_get(search->losses, key) && !late) {
        if (!run_trial(search, options, loss, err))
            return false;
        /* Millionths, since a whole number comes back from the store exactly. */
        json_object_set_new(search->losses, key, json_integer(llround(*loss * 1e6)));
        if (!checkpoint_save_note(search->fit, NOTE, search->losses, err))
            return false;
    }
    *loss = json_object_get(search->losses, key) ? json_number_at(search->losses, key) / 1e6 : NAN;
    return true;
}

/* The search */

static bool run_trials(Search *search, Trial *trials, fire_error **err)
{
    const fire_options *options = search->options;
    double seconds =
        options_given(options, OPT_TUNE_TIME) ? options_real(options, OPT_TUNE_TIME) : INFINITY;
    g_autoptr(GTimer) timer = g_timer_new();
    for (; search->done < search->wanted; search->done++) {
        Trial *trial = &trials[search->done];
        tpe_suggest(trials, search->done, search->dimensions,
                    (uint64_t)options_integer(options, OPT_SEED));
        g_autoptr(fire_options) tried = trial_options(search);
        bool late = search->done > 0 && g_timer_elapsed(timer, NULL) >= seconds;
        if (!progress_report(options, "tuning", search->done, search->wanted, err) ||
            !set_point(search, trial->point, tried, err) ||
            !find_loss(search, tried, late, &trial->loss, err))
            return false;
        if (isnan(trial->loss))
            break;
    }
    return true;
}

static void tell_result(const Search *search, double before, double after)
{
    const fire_options *options = search->options;
    bool by_f1 = !method_capabilities(options)->tunes_cuts;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "tuning: after %zu trial%s the validation %s is %.4f", search->done,
                    search->done == 1 ? "" : "s", by_f1 ? "F1" : "log loss",
                    by_f1 ? 1 - after : after);
    if (after < before)
        g_string_append_printf(text, ", from %.4f, with", by_f1 ? 1 - before : before);
    else
        g_string_append(text, "; none beat the present settings, which stay");
    for (size_t d = 0; after < before && d < search->dimensions; d++) {
        Option option = search->open[d]->option;
        g_string_append_printf(text, " --%s %s", option_specs[option].name,
                               options_text(options, option));
    }
    progress_warn(options, "%s", text->str);
}

static void open_ranges(Search *search, const fire_options *typed)
{
    bool by_f1 = !method_capabilities(search->options)->tunes_cuts;
    for (const Range *range = ranges; range < ranges + G_N_ELEMENTS(ranges); range++)
        if (!options_given(typed, range->option) && (by_f1 || range->option != OPT_CLASS_WEIGHTS))
            search->open[search->dimensions++] = range;
}

bool tune(Fit *fit, const fire_options *typed, fire_options *options, fire_error **err)
{
    bool counted = options_given(options, OPT_TUNE);
    if (!counted && !options_given(options, OPT_TUNE_TIME))
        return true;
    g_autoptr(json_t) noted = checkpoint_load_note(fit, NOTE, err);
    if (!noted)
        return false;

    g_autoptr(json_t) losses = json_object();
    json_object_update(losses, noted);
    Search search = {fit, options, .losses = losses,
                     .wanted = counted ? options_integer(options, OPT_TUNE) : PAPERS_TRIALS};
    open_ranges(&search, typed);

    g_autofree Trial *trials = g_new0(Trial, search.wanted);
    g_autoptr(fire_options) unchanged = trial_options(&search);
    double present = 0;
    if (!find_loss(&search, unchanged, false, &present, err) || !run_trials(&search, trials, err))
        return false;

    const Trial *best = trials;
    for (size_t t = 1; t < search.done; t++)
        best = trials[t].loss < best->loss ? &trials[t] : best;
    if (best->loss < present && !set_point(&search, best->point, options, err))
        return false;
    tell_result(&search, present, MIN(present, best->loss));
    return true;
}
