#include "fit/stages.h"

#include "aspects/clustering.h"
#include "aspects/corrections.h"
#include "base/memory.h"
#include "base/random.h"
#include "fit/checkpoints.h"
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
        if (*list != OPT_ENCODER) /* The first stage's key has its contents. */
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

static bool set_extraction_keys(Fit *fit, const Extractor *extractor, const ExtractorInput *input,
                                fire_error **err)
{
    g_autofree char *own = extractor->key(input, err);
    g_autofree char *encoder = encoder_fingerprint(fit->encoder, NULL); /* Loading says why not. */
    uint64_t key = hash_text(hash_reviews(fit->reviews), own);
    fit->keys[STAGE_EXTRACTOR] = hash_text(key, encoder);
    fit->keys[STAGE_MENTIONS] = hash_number(fit->keys[STAGE_EXTRACTOR], STAGE_MENTIONS);
    return own != NULL;
}

static bool extract(Fit *fit, const Extractor *extractor, const ExtractorInput *input,
                    fire_error **err)
{
    GBytes **saved = &fit->artifacts[ARTIFACT_EXTRACTOR];
    bool resumes = *saved && !extractor->reads_as_it_learns;
    void *state =
        resumes ? extractor->load(*saved, err) : extractor->learn(input, &fit->mentions, err);
    if (!state)
        return false;
    if (!resumes) {
        g_bytes_unref(*saved);
        *saved = extractor->save(state);
    }
    bool ok = resumes || checkpoint_save(fit, STAGE_EXTRACTOR, err);
    if (ok && !fit->mentions)
        fit->mentions = extractor->label(state, input, err);
    extractor->free(state);
    return ok && fit->mentions;
}

static bool check_mentions_are_not_forgotten(const Fit *fit, fire_error **err)
{
    return extractor_is_given(fit->options) ||
           g_strcmp0(json_text_at(fit->previous, "extractor"), file_extractor.name) != 0 ||
           fail(err, FIRE_BAD_INPUT,
                "the last fit took its mentions from a file; give --mentions FILE again, or "
                "--extractor builtin to read the reviews");
}

bool stage_extract(Fit *fit, fire_error **err)
{
    const Extractor *extractor = extractor_chosen(fit->options);
    ExtractorInput input = {fit->reviews, fit->encoder, fit->options, fit->llm};
    if (!check_mentions_are_not_forgotten(fit, err) ||
        !set_extraction_keys(fit, extractor, &input, err) ||
        !checkpoint_load(fit, STAGE_EXTRACTOR, err) ||
        (fit->reused[STAGE_EXTRACTOR] && !checkpoint_load_mentions(fit, err)))
        return false;
    return fit->mentions ||
           (extract(fit, extractor, &input, err) && checkpoint_save_mentions(fit, err));
}

/* Clustering */

static void forget_clusters(Fit *fit)
{
    g_clear_pointer(&fit->aspects, aspects_free);
    g_clear_pointer(&fit->clusters, json_decref);
}

static Clustering *find_clusters(Fit *fit, const fire_options *options, fire_error **err)
{
    if (!checkpoint_load(fit, STAGE_ASPECTS, err))
        return NULL;
    if (fit->reused[STAGE_ASPECTS]) {
        g_autoptr(json_t) json = json_from_bytes(fit->artifacts[ARTIFACT_ASPECTS], err);
        fit->aspects = json ? aspects_from_json(json, err) : NULL;
        return fit->aspects ? clustering_from_bytes(fit->artifacts[ARTIFACT_CLUSTERING], err)
                            : NULL;
    }

    g_autoptr(Clustering) clustering =
        clustering_learn(fit->reviews, fit->mentions, fit->encoder, options, &fit->aspects, err);
    if (!clustering)
        return NULL;
    g_autoptr(json_t) json = aspects_to_json(fit->aspects);
    fit->artifacts[ARTIFACT_ASPECTS] = json_to_bytes(json);
    fit->artifacts[ARTIFACT_CLUSTERING] = clustering_to_bytes(clustering);
    return checkpoint_save(fit, STAGE_ASPECTS, err) ? g_steal_pointer(&clustering) : NULL;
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

/* Traits */

bool stage_find_traits(Fit *fit, fire_error **err)
{
    fit->keyphrase_counts = keyphrase_counts_new(fit->reviews, NULL, 0);
    fit->artifacts[ARTIFACT_KEYPHRASES] = keyphrase_counts_to_bytes(fit->keyphrase_counts);
    fit->traits = traits_find_all(
        (TraitSource){fit->keyphrase_counts, fit->reviews, fit->mentions, fit->catalog}, NULL,
        fit->options, err);
    return fit->traits != NULL;
}

/* Training */

Corpus fit_corpus(const Fit *fit)
{
    return (Corpus){fit->reviews, fit->mentions,
                    (Residual *)g_bytes_get_data(fit->artifacts[ARTIFACT_RESIDUALS], NULL)};
}

static Model *train(Fit *fit, const fire_options *options, GBytes *booster, GBytes **trained,
                    fire_error **err)
{
    Residual *residuals = try_new(Residual, fit->reviews->count, err);
    if (!residuals)
        return NULL;
    g_bytes_unref(fit->artifacts[ARTIFACT_RESIDUALS]);
    fit->artifacts[ARTIFACT_RESIDUALS] =
        g_bytes_new_take(residuals, fit->reviews->count * sizeof *residuals);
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
    fit->keys[STAGE_MODEL] = model_key(fit, booster);
    if (!checkpoint_load(fit, STAGE_MODEL, err))
        return false;
    if (fit->reused[STAGE_MODEL])
        return true;

    g_autoptr(Model) model =
        train(fit, fit->options, booster, &fit->artifacts[ARTIFACT_BOOSTER], err);
    if (!model)
        return false;
    g_autoptr(json_t) json = model_to_json(model);
    fit->artifacts[ARTIFACT_MODEL] = json_to_bytes(json);
    fit->artifacts[ARTIFACT_FOREST] = model_forest_bytes(model);
    return checkpoint_save(fit, STAGE_MODEL, err);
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
    for (Artifact a = 0; a < ARTIFACTS; a++)
        g_bytes_unref(fit->artifacts[a]);
    mentions_free(fit->mentions);
    keyphrase_counts_free(fit->keyphrase_counts);
    g_clear_pointer(&fit->traits, g_ptr_array_unref);
    forget_clusters(fit);
}
