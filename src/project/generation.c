#include "project/generation.h"

#include "aspects/corrections.h"
#include "extract/extractor.h"
#include "store/corrections.h"
#include "store/generations.h"

Generation *generation_ref(Generation *generation)
{
    generation->holders++;
    return generation;
}

void generation_unref(Generation *generation)
{
    if (!generation || --generation->holders)
        return;
    for (Artifact a = 0; a < ARTIFACTS; a++)
        if (generation->loaded[a])
            artifact_specs[a].free(generation->loaded[a], generation->manifest);
    json_decref(generation->manifest);
    aspects_free(generation->aspects);
    model_free(generation->model);
    pthread_mutex_destroy(&generation->mutex);
    g_free(generation);
}

static bool load_aspects(Generation *generation, Store *store, fire_error **err)
{
    g_autoptr(json_t) aspects = store_learned_json(store, generation->id, "aspects", err);
    g_autoptr(json_t) corrections = aspects ? store_corrections(store, err) : NULL;
    generation->aspects = corrections ? aspects_from_json(aspects, err) : NULL;
    if (generation->aspects)
        corrections_apply(corrections, generation->id, generation->aspects);
    return generation->aspects != NULL;
}

static bool load_model(Generation *generation, Store *store, fire_error **err)
{
    g_autoptr(json_t) model = store_learned_json(store, generation->id, "model", err);
    g_autoptr(GBytes) forest = model ? store_learned(store, generation->id, "forest", err) : NULL;
    generation->model = forest ? model_load(model, forest, err) : NULL;
    return generation->model && (model_aspects(generation->model) == generation->aspects->count ||
                                 store_damaged(store, "its model has other aspects", err));
}

Generation *generation_load(Store *store, int64_t id, fire_error **err)
{
    g_autoptr(Generation) generation = g_new0(Generation, 1);
    generation->holders = 1;
    pthread_mutex_init(&generation->mutex, NULL);
    generation->id = id;
    generation->manifest = store_learned_json(store, id, "manifest", err);
    bool ok = generation->manifest && load_aspects(generation, store, err) &&
              load_model(generation, store, err);
    return ok ? g_steal_pointer(&generation) : NULL;
}

fire_options *generation_options(const Generation *generation, const fire_options *options,
                                 fire_error **err)
{
    g_autoptr(fire_options) copy = options_copy(options);
    bool ok = options_recall(copy, json_object_get(generation->manifest, "options"), err);
    return ok ? g_steal_pointer(&copy) : NULL;
}

GenerationRef generation_in(const Generation *generation, Store *store)
{
    return (GenerationRef){store, generation->id, generation->aspects->count};
}

const void *generation_artifact(Generation *generation, Store *store, Artifact artifact,
                                fire_error **err)
{
    const ArtifactSpec *spec = &artifact_specs[artifact];
    pthread_mutex_lock(&generation->mutex);
    if (!generation->loaded[artifact]) {
        g_autoptr(GBytes) bytes = store_learned(store, generation->id, spec->name, err);
        generation->loaded[artifact] = bytes ? spec->load(bytes, generation->manifest, err) : NULL;
    }
    const void *loaded = generation->loaded[artifact];
    pthread_mutex_unlock(&generation->mutex);
    return loaded;
}

bool generation_keyphrase_counts(Generation *generation, Store *store,
                                 const KeyphraseCounts **counts, fire_error **err)
{
    bool has_traits = json_flag_at(generation->manifest, "traits");
    *counts = has_traits ? generation_artifact(generation, store, ARTIFACT_KEYPHRASES, err) : NULL;
    return *counts || !has_traits;
}

/* A project of format 1 has no fingerprint, and an encoder without one fails when it is loaded. */
bool generation_check_encoder(const Generation *generation, Encoder *encoder, fire_error **err)
{
    const char *fitted = json_text_at(generation->manifest, "encoder");
    g_autofree char *found = fitted ? encoder_fingerprint(encoder, NULL) : NULL;
    return !found || g_str_equal(found, fitted) ||
           fail(
               err, FIRE_BAD_INPUT,
               "the encoder is not the one that the project was fitted with; give --encoder that one, or fit again");
}

static const Clustering *clustering_of(Generation *generation, Store *store, Encoder *encoder,
                                       fire_error **err)
{
    return generation_check_encoder(generation, encoder, err)
               ? generation_artifact(generation, store, ARTIFACT_CLUSTERING, err)
               : NULL;
}

static Mentions *find_mentions(Generation *generation, Store *store, const Reviews *reviews,
                               Encoder *encoder, const fire_options *options, fire_error **err)
{
    const void *state = generation_artifact(generation, store, ARTIFACT_EXTRACTOR, err);
    g_autoptr(fire_options) recalled = generation_options(generation, options, err);
    if (!state || !recalled)
        return NULL;
    const Extractor *extractor =
        extractor_named(json_text_at(generation->manifest, "extractor"), NULL);
    return extractor->label(state, &(ExtractorInput){reviews, encoder, recalled}, err);
}

/* The two differ where people have merged aspects. */
static uint16_t aspect_of_cluster(const Generation *generation, uint16_t cluster)
{
    const json_t *number =
        json_array_get(json_object_get(generation->manifest, "clusters"), cluster);
    size_t aspect = (size_t)json_integer_value(number);
    return number && aspect < generation->aspects->count ? aspect : NO_ASPECT;
}

bool generation_prepare_extraction(Generation *generation, Store *store, fire_error **err)
{
    return generation_artifact(generation, store, ARTIFACT_EXTRACTOR, err) &&
           generation_artifact(generation, store, ARTIFACT_CLUSTERING, err);
}

Mentions *generation_extract(Generation *generation, Store *store, const Reviews *reviews,
                             Encoder *encoder, const fire_options *options, fire_error **err)
{
    g_autoptr(Mentions) mentions = find_mentions(generation, store, reviews, encoder, options, err);
    const Clustering *clustering = mentions ? clustering_of(generation, store, encoder, err) : NULL;
    if (!clustering || !clustering_assign(clustering, mentions, encoder, err))
        return NULL;

    for (size_t m = 0; m < mentions->count; m++) {
        Mention *mention = &mentions->rows[m];
        mention->user_aspect = aspect_of_cluster(generation, mention->user_aspect);
        mention->item_aspect = aspect_of_cluster(generation, mention->item_aspect);
    }
    return g_steal_pointer(&mentions);
}

bool generation_match(Generation *generation, Store *store, const char *phrase, Encoder *encoder,
                      uint16_t *aspect, fire_error **err)
{
    const Aspects *aspects = generation->aspects;
    *aspect = aspect_named(aspects, phrase);
    if (*aspect == NO_ASPECT || aspects->rows[*aspect].side == SIDE_FEATURE) {
        const Clustering *clustering = clustering_of(generation, store, encoder, err);
        if (!clustering || !clustering_match(clustering, phrase, encoder, aspect, err))
            return false;
        *aspect = aspect_of_cluster(generation, *aspect);
    }
    if (*aspect != NO_ASPECT && !aspects->rows[*aspect].citable)
        *aspect = NO_ASPECT;
    return true;
}
