#include "fit/stages.h"

#include "aspects/clustering.h"
#include "aspects/corrections.h"
#include "base/memory.h"
#include "base/random.h"
#include "extract/builtin/builtin.h"
#include "fit/checkpoints.h"
#include "fit/llm_stages.h"
#include "fit/merge_reviews.h"
#include "store/generations.h"

/* Keys. Each list comes from the option table, so a new option joins its stage's key by itself. */

#define OPTION(id, ...) OPT_##id,
static const Option clustering_options[] = {
#include "base/options/aspects.def"
    OPT_METHOD, OPT_SEED, OPTION_COUNT};
static const Option model_options[] = {
#include "base/options/model.def"
    OPTION_COUNT};
#undef OPTION

static uint64_t hash_options(uint64_t hash, const fire_options *options, const Option *list)
{
    for (; *list != OPTION_COUNT; list++)
        hash = hash_text(hash, options_text(options, *list));
    return hash;
}

static uint64_t hash_blob(uint64_t hash, GBytes *bytes)
{
    return bytes ? hash_bytes(hash, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : hash;
}

static uint64_t hash_json(uint64_t hash, const json_t *value)
{
    g_autoptr(GBytes) bytes = json_to_bytes(value);
    return hash_blob(hash, bytes);
}

static uint64_t hash_reviews(const Reviews *reviews)
{
    uint64_t hash = hash_text(0, fire_version());
    for (size_t r = 0; r < reviews->count; r++) {
        uint64_t row[] = {review_digest(reviews, r), reviews->rows[r].part, reviews->rows[r].fold};
        hash = hash_bytes(hash, row, sizeof row);
    }
    return hash;
}

/* Extraction */

static bool set_extraction_keys(Fit *fit, fire_error **err)
{
    bool by_llm = llm_stages_extracts(fit->options);
    g_autofree char *extractor =
        by_llm ? llm_stages_key(fit->llm, err) : g_strdup_printf("builtin %d", BUILTIN_VERSION);
    uint64_t key = hash_text(hash_reviews(fit->reviews), extractor);
    fit->keys[STAGE_EXTRACTOR] = hash_text(key, options_text(fit->options, OPT_ENCODER));
    fit->keys[STAGE_MENTIONS] = hash_number(fit->keys[STAGE_EXTRACTOR], STAGE_MENTIONS);
    return extractor != NULL;
}

static bool extract_builtin(Fit *fit, const Output *state, fire_error **err)
{
    g_autoptr(Lexicon) lexicon = fit->extractor
                                     ? lexicon_from_bytes(fit->extractor, err)
                                     : lexicon_learn(fit->reviews, fit->encoder, fit->options, err);
    if (!lexicon)
        return false;
    if (!fit->extractor) {
        fit->extractor = lexicon_to_bytes(lexicon);
        if (!checkpoint_save(fit, STAGE_EXTRACTOR, state, err))
            return false;
    }
    fit->mentions = builtin_extract(lexicon, fit->reviews, fit->options, err);
    return fit->mentions != NULL;
}

static bool extract_by_llm(Fit *fit, const Output *state, fire_error **err)
{
    g_clear_pointer(&fit->extractor, g_bytes_unref);
    fit->mentions = llm_stages_extract(fit->llm, fit->reviews, fit->encoder, &fit->extractor, err);
    return fit->mentions && checkpoint_save(fit, STAGE_EXTRACTOR, state, err);
}

bool stage_extract(Fit *fit, fire_error **err)
{
    const Output state[] = {{"extractor", &fit->extractor}, {0}};
    if (!set_extraction_keys(fit, err) || !checkpoint_load(fit, STAGE_EXTRACTOR, state, err) ||
        (fit->extractor && !checkpoint_load_mentions(fit, err)))
        return false;
    if (fit->mentions)
        return true;
    return (llm_stages_extracts(fit->options) ? extract_by_llm : extract_builtin)(fit, state,
                                                                                  err) &&
           checkpoint_save_mentions(fit, err);
}

/* Clustering */

static void forget_clusters(Fit *fit)
{
    g_clear_pointer(&fit->clustering, g_bytes_unref);
    g_clear_pointer(&fit->aspects, aspects_free);
    g_clear_pointer(&fit->clusters, json_decref);
}

static Clustering *find_clusters(Fit *fit, const fire_options *options, fire_error **err)
{
    g_autoptr(GBytes) aspects = NULL;
    const Output outputs[] = {{"clustering", &fit->clustering}, {"aspects", &aspects}, {0}};
    if (!checkpoint_load(fit, STAGE_ASPECTS, outputs, err))
        return NULL;
    if (aspects) {
        g_autoptr(json_t) json = json_from_bytes(aspects, err);
        fit->aspects = json ? aspects_from_json(json, err) : NULL;
        return fit->aspects ? clustering_from_bytes(fit->clustering, err) : NULL;
    }

    g_autoptr(Clustering) clustering =
        clustering_learn(fit->reviews, fit->mentions, fit->encoder, options, &fit->aspects, err);
    if (!clustering)
        return NULL;
    g_autoptr(json_t) json = aspects_to_json(fit->aspects);
    aspects = json_to_bytes(json);
    fit->clustering = clustering_to_bytes(clustering);
    return checkpoint_save(fit, STAGE_ASPECTS, outputs, err) ? g_steal_pointer(&clustering) : NULL;
}

bool stage_cluster(Fit *fit, const fire_options *options, fire_error **err)
{
    uint64_t key = hash_options(hash_number(fit->keys[STAGE_MENTIONS], CLUSTERING_VERSION), options,
                                clustering_options);
    if (fit->clusters && key == fit->keys[STAGE_ASPECTS])
        return true;

    forget_clusters(fit);
    fit->keys[STAGE_ASPECTS] = key;
    g_autoptr(Clustering) clustering = find_clusters(fit, options, err);
    if (!clustering || !clustering_assign(clustering, fit->mentions, fit->encoder, err))
        return false;
    fit->clusters = corrections_merge(fit->corrections, fit->aspects, fit->reviews, fit->mentions);
    return true;
}

/* Training */

Corpus fit_corpus(const Fit *fit)
{
    return (Corpus){fit->reviews, fit->mentions,
                    (Residual *)g_bytes_get_data(fit->residuals, NULL)};
}

static Model *train(Fit *fit, const fire_options *options, GBytes *booster, GBytes **trained,
                    fire_error **err)
{
    Residual *residuals = try_new(Residual, fit->reviews->count, err);
    if (!residuals)
        return NULL;
    g_bytes_unref(fit->residuals);
    fit->residuals = g_bytes_new_take(residuals, fit->reviews->count * sizeof *residuals);
    Corpus corpus = fit_corpus(fit);
    return model_train(&corpus, fit->aspects, booster, options, trained, err);
}

static uint64_t model_key(const Fit *fit, GBytes *booster)
{
    g_autoptr(json_t) aspects = aspects_to_json(fit->aspects);
    uint64_t key = hash_number(fit->keys[STAGE_ASPECTS], MODEL_VERSION);
    key = hash_json(hash_json(key, aspects), fit->clusters);
    return hash_blob(hash_options(key, fit->options, model_options), booster);
}

bool stage_train(Fit *fit, GBytes *booster, fire_error **err)
{
    const Output outputs[] = {{"model", &fit->model},
                              {"forest", &fit->forest},
                              {"booster", &fit->booster},
                              {"residuals", &fit->residuals},
                              {0}};
    fit->keys[STAGE_MODEL] = model_key(fit, booster);
    if (!checkpoint_load(fit, STAGE_MODEL, outputs, err))
        return false;
    if (fit->model)
        return true;

    g_autoptr(Model) model = train(fit, fit->options, booster, &fit->booster, err);
    if (!model)
        return false;
    g_autoptr(json_t) json = model_to_json(model);
    fit->model = json_to_bytes(json);
    fit->forest = model_forest_bytes(model);
    return checkpoint_save(fit, STAGE_MODEL, outputs, err);
}

Model *fit_trial(Fit *fit, const fire_options *options, Corpus *corpus, fire_error **err)
{
    encoder_remember(fit->encoder);
    Model *model = stage_cluster(fit, options, err) ? train(fit, options, NULL, NULL, err) : NULL;
    if (model)
        *corpus = fit_corpus(fit);
    return model;
}

void stages_clear(Fit *fit)
{
    g_bytes_unref(fit->extractor);
    mentions_free(fit->mentions);
    forget_clusters(fit);
    g_bytes_unref(fit->model);
    g_bytes_unref(fit->forest);
    g_bytes_unref(fit->booster);
    g_bytes_unref(fit->residuals);
}
