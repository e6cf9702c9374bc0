/* A fit's stages. Each one's output is saved under a key, which is a hash of its input's key, its
 * options and its algorithm's version. So an interrupted fit resumes, and a changed option redoes
 * only what follows it. */
#pragma once

#include "fit/trials.h"
#include "llm/llm.h"
#include "store/store.h"
#include "text/encoder.h"

typedef enum { STAGE_EXTRACTOR, STAGE_MENTIONS, STAGE_ASPECTS, STAGE_MODEL, STAGES } Stage;

struct Fit {
    fire_options *options;
    Store *store;
    Head start;       /* The project, when the reviews were gathered. */
    json_t *previous; /* The last fit's manifest, or NULL. */
    json_t *corrections;
    Reviews *reviews;
    Encoder *encoder;
    Llm *llm; /* NULL without --llm. */

    uint64_t keys[STAGES];
    bool reused[STAGES];

    /* stage_extract sets these, ... */
    GBytes *extractor;
    Mentions *mentions;

    /* ... stage_cluster these, ... */
    GBytes *clustering;
    Aspects *aspects;
    json_t *clusters; /* For each cluster, its aspect after people's merges. */

    /* ... and stage_train these. */
    GBytes *model, *forest, *booster, *residuals;
};

bool stage_extract(Fit *fit, fire_error **err);
bool stage_cluster(Fit *fit, const fire_options *options, fire_error **err);

/** `booster` is NULL, or trees that were trained elsewhere. */
bool stage_train(Fit *fit, GBytes *booster, fire_error **err);

/** Frees what the stages set. */
void stages_clear(Fit *fit);

Corpus fit_corpus(const Fit *fit);
