#include "project/snapshot.h"

#include "data/events_split.h"
#include "project/access.h"
#include "store/events.h"
#include "store/reviews.h"

typedef struct {
    Snapshot snapshot; /* First, so that its address is the whole's. */
    Generation *generation;
    Findings *findings;
    Encoder *encoder;
    SharedCatalog *catalog;
} SnapshotParts;

static Snapshot *load_reviews(Access *access, const fire_options *options, fire_error **err)
{
    Generation *generation = access->generation;
    g_autoptr(fire_options) recalled = generation_options(generation, options, err);
    const KeyphraseCounts *usual = NULL;
    if (!recalled || !generation_keyphrase_counts(generation, access->store, &usual, err))
        return NULL;
    Findings *findings =
        store_findings(access->store, generation->id, NULL, NULL, generation->aspects->count, err);
    if (!findings)
        return NULL;

    SnapshotParts *parts = g_new(SnapshotParts, 1);
    *parts = (SnapshotParts){{findings_corpus(findings), generation->aspects, generation->model,
                              g_steal_pointer(&recalled),
                              llm_cache_new(access->project, access->head.erasures, NULL), usual},
                             generation_ref(generation),
                             findings,
                             access_encoder(access)};
    return &parts->snapshot;
}

static Snapshot *load(fire_project *project, bool with_events, const fire_options *options,
                      fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    g_autoptr(Snapshot) snapshot =
        access && access_load(access, err) ? load_reviews(access, options, err) : NULL;
    SharedCatalog *catalog = snapshot ? access_catalog(access, err) : NULL;
    if (!catalog)
        return NULL;
    ((SnapshotParts *)snapshot)->catalog = catalog;
    snapshot->catalog = catalog->catalog;
    snapshot->orders_by_choice = generation_orders_by_choice(access->generation);
    if (!with_events)
        return g_steal_pointer(&snapshot);

    snapshot->events = store_events(access->store, err);
    bool ok = snapshot->events &&
              events_split(snapshot->events, snapshot->corpus.reviews, snapshot->options, err);
    return ok ? g_steal_pointer(&snapshot) : NULL;
}

Snapshot *snapshot_load(fire_project *project, const fire_options *options, fire_error **err)
{
    return load(project, false, options, err);
}

Snapshot *snapshot_load_with_events(fire_project *project, const fire_options *options,
                                    fire_error **err)
{
    return load(project, true, options, err);
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    SnapshotParts *parts = (SnapshotParts *)snapshot;
    fire_options_free(snapshot->options);
    llm_cache_free(snapshot->llm_cache);
    events_free(snapshot->events);
    shared_catalog_unref(parts->catalog);
    findings_free(parts->findings);
    generation_unref(parts->generation);
    g_free(parts);
}

Encoder *snapshot_encoder(const Snapshot *snapshot, fire_error **err)
{
    const SnapshotParts *parts = (const SnapshotParts *)snapshot;
    return generation_check_encoder(parts->generation, parts->encoder, err) ? parts->encoder : NULL;
}
