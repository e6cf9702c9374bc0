/* A whole project in memory, for evaluation and export. */
#pragma once

#include "aspects/traits.h"
#include "data/catalog.h"
#include "data/events.h"
#include "project/llm_cache.h"
#include "project/project.h"
#include "rating/model.h"
#include "text/encoder.h"

/** Owns all of it. */
typedef struct {
    Corpus corpus; /* In the fit's order, with ids, parts and folds; then PART_LATE rows. */
    const Aspects *aspects;
    const Model *model;
    fire_options *options; /* The caller's, and where those are silent the fit's. */

    LlmCache *llm_cache;
    const KeyphraseCounts *keyphrase_counts; /* NULL if the fit found no traits. */
    const Catalog *catalog;                  /* Perhaps empty. */
    Events *events;                          /* NULL unless they were asked for. */
    bool orders_by_choice;
} Snapshot;

Snapshot *snapshot_load(fire_project *project, const fire_options *options, fire_error **err);

/** The same, with the events. They are split as a fit would split them now, live ones included. */
Snapshot *snapshot_load_with_events(fire_project *project, const fire_options *options,
                                    fire_error **err);

void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)

/** The project's, which is refused if it is not the fit's. */
Encoder *snapshot_encoder(const Snapshot *snapshot, fire_error **err);
