#include "project/artifacts.h"

#include "aspects/clustering.h"
#include "aspects/traits.h"
#include "extract/extractor.h"

static void *load_extractor(GBytes *bytes, const json_t *manifest, fire_error **err)
{
    const Extractor *extractor = extractor_named(json_text_at(manifest, "extractor"), err);
    return extractor ? extractor->load(bytes, err) : NULL;
}

static void free_extractor(void *state, const json_t *manifest)
{
    extractor_named(json_text_at(manifest, "extractor"), NULL)->free(state);
}

static void *load_clustering(GBytes *bytes, const json_t *manifest G_GNUC_UNUSED, fire_error **err)
{
    return clustering_from_bytes(bytes, err);
}

static void free_clustering(void *clustering, const json_t *manifest G_GNUC_UNUSED)
{
    clustering_free(clustering);
}

static void *load_keyphrases(GBytes *bytes, const json_t *manifest G_GNUC_UNUSED, fire_error **err)
{
    return keyphrase_counts_from_bytes(bytes, err);
}

static void free_keyphrases(void *counts, const json_t *manifest G_GNUC_UNUSED)
{
    keyphrase_counts_free(counts);
}

const ArtifactSpec artifact_specs[ARTIFACTS] = {
    [ARTIFACT_EXTRACTOR] = {"extractor", STAGE_EXTRACTOR, false, load_extractor, free_extractor},
    [ARTIFACT_CLUSTERING] = {"clustering", STAGE_ASPECTS, false, load_clustering, free_clustering},
    [ARTIFACT_ASPECTS] = {"aspects", STAGE_ASPECTS},
    [ARTIFACT_MODEL] = {"model", STAGE_MODEL},
    [ARTIFACT_FOREST] = {"forest", STAGE_MODEL},
    [ARTIFACT_BOOSTER] = {"booster", STAGE_MODEL},
    [ARTIFACT_RESIDUALS] = {"residuals", STAGE_MODEL, .checkpoint_only = true},
    [ARTIFACT_KEYPHRASES] = {"keyphrases", STAGES, false, load_keyphrases, free_keyphrases},
    [ARTIFACT_SIGNALS] = {"signals", STAGES},
    [ARTIFACT_BLEND] = {"blend", STAGES},
};

const char *const stage_names[STAGES] = {"extractor", "mentions", "aspects", "model"};
