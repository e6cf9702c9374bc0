/* A fit under way. */
#pragma once

#include "aspects/traits.h"
#include "data/catalog.h"
#include "data/events.h"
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
    Reviews *reviews; /* With events, there may be none. */
    Events *events;   /* Sorted and split; perhaps empty. */
    Catalog
        *catalog; /* Likewise. Its last `live_items` come from the project, and not from files. */
    size_t live_items;
    int64_t catalog_version; /* At the start. */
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
    json_t *ranking;   /* For the summary. */
} Fit;
