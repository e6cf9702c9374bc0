/* What a fit learns. Checkpoints, the saving of a generation and its loading all go by this list.
 */
#pragma once

#include "base/error.h"
#include "base/json.h"

/** In the order in which they run. */
typedef enum { STAGE_EXTRACTOR, STAGE_MENTIONS, STAGE_ASPECTS, STAGE_MODEL, STAGES } Stage;

typedef enum {
    ARTIFACT_EXTRACTOR,
    ARTIFACT_CLUSTERING,
    ARTIFACT_ASPECTS,
    ARTIFACT_MODEL,
    ARTIFACT_FOREST,
    ARTIFACT_BOOSTER,
    ARTIFACT_RESIDUALS,
    ARTIFACT_KEYPHRASES,
    ARTIFACT_SIGNALS,
    ARTIFACT_BLEND,
    ARTIFACTS
} Artifact;

typedef struct {
    const char *name; /* In the project file. */
    Stage stage;      /* That makes it, or STAGES if it has no checkpoint. */
    bool checkpoint_only;

    /* For one that a generation loads on first use. */
    void *(*load)(GBytes *bytes, const json_t *manifest, fire_error **err);
    void (*free)(void *loaded, const json_t *manifest);
} ArtifactSpec;

extern const ArtifactSpec artifact_specs[ARTIFACTS];
extern const char *const stage_names[STAGES];
