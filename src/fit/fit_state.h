/* A fit under way. */
#pragma once

#include "aspects/traits.h"
#include "extract/extractor.h"
#include "project/artifacts.h"
#include "rating/model.h"
#include "store/store.h"

typedef struct {
    fire_options *options;
    Store *store;
    Head start;       /* The project, when the reviews were read. */
    json_t *previous; /* The last fit's manifest, or NULL. */
    json_t *corrections;
    Reviews *reviews;
    Encoder *encoder;
    Llm *llm; /* NULL without --llm. */

    /* The stages set these. */
    uint64_t keys[STAGES];
    bool reused[STAGES];
    GBytes *artifacts[ARTIFACTS];
    Mentions *mentions;
    Aspects *aspects;
    json_t *clusters; /* For each cluster, its aspect after people's merges. */
    KeyphraseCounts *keyphrase_counts;
    GPtrArray *traits; /* By item, from all its reviews. */
} Fit;
