#include "fit/fit.h"

#include "base/progress.h"
#include "data/events_split.h"
#include "data/identity.h"
#include "data/read.h"
#include "data/split.h"
#include "fit/llm_stages.h"
#include "fit/merge_events.h"
#include "fit/merge_reviews.h"
#include "fit/presets.h"
#include "fit/publish.h"
#include "fit/ranking_stage.h"
#include "fit/stages.h"
#include "fit/tune.h"
#include "project/llm_cache.h"
#include "project/project.h"
#include "project/saved_options.h"
#include "store/corrections.h"
#include "store/generations.h"
#include "store/lock.h"
#include "store/reviews.h"

typedef struct {
    const char *path;
    const fire_options *typed;
    Lock *lock;
    GBytes *booster;       /* From --booster. */
    fire_project *project; /* For the LLM's cache. */
    LlmCache *cache;
    Fit fit;
} Job;

static void job_clear(Job *job)
{
    Fit *fit = &job->fit;
    stages_clear(fit);
    llm_free(fit->llm);
    llm_cache_free(job->cache);
    encoder_free(fit->encoder);
    reviews_free(fit->reviews);
    events_free(fit->events);
    catalog_free(fit->catalog);
    json_decref(fit->ranking);
    json_decref(fit->corrections);
    json_decref(fit->previous);
    fire_options_free(fit->options);
    g_bytes_unref(job->booster);
    project_free(job->project);
    store_free(fit->store);
    lock_free(job->lock);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* Checking the input. Nothing is written until it has all passed. */

static bool open_existing(Job *job, fire_error **err)
{
    Fit *fit = &job->fit;
    job->lock = lock_take(job->path, err);
    if (!job->lock || store_is_vacant(job->path))
        return job->lock != NULL;

    fit->store = store_open(job->path, err);
    g_autoptr(Transaction) transaction =
        fit->store ? store_read(fit->store, &fit->start, err) : NULL;
    if (!transaction || !fit->start.generation)
        return transaction != NULL;
    fit->previous = store_learned_json(fit->store, fit->start.generation, "manifest", err);
    return fit->previous != NULL;
}

/* A remembered folder must mean the same from any other. */
static bool anchor_folder(fire_options *options, Option option, fire_error **err)
{
    g_autofree char *folder =
        options_given(options, option) ? realpath(options_text(options, option), NULL) : NULL;
    return !folder || options_set(options, option, folder, err);
}

static bool settle_options(Job *job, fire_error **err)
{
    fire_options *options = job->fit.options = options_copy(job->typed);
    return presets_apply(options, err) && anchor_folder(options, OPT_ENCODER, err) &&
           anchor_folder(options, OPT_PROMPTS, err) &&
           llm_stages_check(options, json_text_at(job->fit.previous, "llm") != NULL, err) &&
           saved_options_apply(options, job->fit.previous, FOR_FIT, err);
}

static bool read_booster(Job *job, fire_error **err)
{
    const char *path = options_text(job->typed, OPT_BOOSTER);
    if (!path)
        return true;
    char *bytes;
    size_t size;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &bytes, &size, &error))
        return fail(err, FIRE_BAD_INPUT, "--booster: %s", error->message);
    job->booster = g_bytes_new_take(bytes, size);
    return true;
}

static bool join_with_stored(Fit *fit, fire_error **err)
{
    g_autoptr(Transaction) transaction = store_read(fit->store, &fit->start, err);
    fit->corrections = transaction ? store_corrections(fit->store, err) : NULL;
    if (!fit->corrections)
        return false;
    fit->reviews =
        merge_reviews(fit->store, &fit->start, g_steal_pointer(&fit->reviews), fit->options, err);
    return fit->reviews && fit_merge_events(fit, err);
}

/* Without files, a refit leaves `reviews` NULL for those of the project. */
static bool read_reviews(Job *job, const char *const *files, fire_error **err)
{
    Fit *fit = &job->fit;
    if (files && *files) {
        fit->reviews = reviews_read(files, fit->options, NULL, err);
        if (fit->reviews)
            reviews_make_ids_unique(fit->reviews);
        return fit->reviews;
    }
    if (!fit->previous &&
        (options_given(fit->options, OPT_EVENTS) || options_given(fit->options, OPT_CATALOG)))
        fit->reviews = reviews_new();
    return fit->previous || fit->reviews ||
           fail(err, FIRE_BAD_INPUT,
                "%s holds no reviews yet; name the files to read, or give --events", job->path);
}

static bool read_input(Job *job, const char *const *files, fire_error **err)
{
    Fit *fit = &job->fit;
    if (!read_reviews(job, files, err) || !fit_read_events(fit, err) ||
        (fit->store && !join_with_stored(fit, err)))
        return false;
    fit_compare_ids(fit);
    bool reviews_alone = !fit->events->count && !string_table_count(fit->catalog->items);
    return (reviews_alone ? reviews_split : reviews_split_any)(fit->reviews, fit->options, err) &&
           events_split(fit->events, fit->reviews, fit->options, err);
}

/* The work */

static bool prepare_store(Job *job, fire_error **err)
{
    Fit *fit = &job->fit;
    if (!fit->store)
        fit->store = store_create(job->path, err);
    if (!fit->store || !store_expect_bulk(fit->store, err))
        return false;
    g_autoptr(Transaction) transaction = store_write(fit->store, &(Head){0}, err);
    return transaction && store_number_reviews(fit->store, fit->reviews, err) &&
           transaction_commit(transaction, err);
}

static bool prepare_llm(Job *job, fire_error **err)
{
    Fit *fit = &job->fit;
    if (!options_given(fit->options, OPT_LLM))
        return true;
    if (fit->store) {
        job->project = project_open(job->path, NULL, err);
        if (!job->project)
            return false;
        job->cache = llm_cache_new(job->project, fit->start.erasures, fit->reviews);
    }
    fit->llm = llm_new(fit->options, job->cache, err);
    return fit->llm != NULL;
}

static bool train(Job *job, fire_error **err)
{
    g_autoptr(fire_error) error = NULL;
    if (stage_train(&job->fit, job->booster, &error))
        return true;
    if (job->booster && fire_error_get_kind(error) == FIRE_BAD_INPUT)
        error_prefix(&error, "%s", options_text(job->typed, OPT_BOOSTER));
    return error_propagate(err, g_steal_pointer(&error));
}

static bool run_stages(Job *job, fire_error **err)
{
    Fit *fit = &job->fit;
    fit->encoder = encoder_new(fit->options);
    return stage_extract(fit, err) && tune(fit, job->typed, fit->options, err) &&
           stage_cluster(fit, fit->options, err) &&
           (!fit->llm || llm_stages_name(fit->llm, fit->aspects, err)) &&
           stage_find_traits(fit, err) && train(job, err) && stage_rank(fit, err);
}

static json_t *reused_stages(const Fit *fit)
{
    json_t *reused = json_array();
    for (Stage stage = 0; stage < STAGES; stage++)
        if (fit->reused[stage])
            json_array_append_new(reused, json_string(stage_names[stage]));
    return reused;
}

json_t *project_fit(const char *path, const char *const *files, const fire_options *options,
                    fire_error **err)
{
    if (!path || !*path)
        return fail_null(err, FIRE_BAD_INPUT, "name the project's file, as in -o shop.fire");

    g_auto(Job) job = {path, options};
    if (!open_existing(&job, err) || !settle_options(&job, err) || !read_booster(&job, err) ||
        !read_input(&job, files, err))
        return NULL;
    if (options_switch(options, OPT_DRY_RUN))
        return prepare_llm(&job, err) ? llm_stages_estimate(job.fit.llm, job.fit.reviews, err)
                                      : NULL;
    if (!prepare_store(&job, err) || !prepare_llm(&job, err) || !run_stages(&job, err))
        return NULL;

    json_t *summary = publish(&job.fit, err);
    if (summary)
        json_object_set_new(summary, "reused", reused_stages(&job.fit));
    return summary;
}
