#include "project/snapshot.h"

#include "project/access.h"
#include "store/reviews.h"

typedef struct {
    Snapshot snapshot; /* First, so that its address is the whole's. */
    Generation *generation;
    Findings *findings;
    Encoder *encoder;
} SnapshotParts;

Snapshot *snapshot_load(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    if (!access || !access_load(access, err))
        return NULL;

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
                              llm_cache_new(project, access->head.erasures, NULL), usual},
                             generation_ref(generation),
                             findings,
                             access_encoder(access)};
    return &parts->snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    SnapshotParts *parts = (SnapshotParts *)snapshot;
    fire_options_free(snapshot->options);
    llm_cache_free(snapshot->llm_cache);
    findings_free(parts->findings);
    generation_unref(parts->generation);
    g_free(parts);
}

Encoder *snapshot_encoder(const Snapshot *snapshot, fire_error **err)
{
    const SnapshotParts *parts = (const SnapshotParts *)snapshot;
    return generation_check_encoder(parts->generation, parts->encoder, err) ? parts->encoder : NULL;
}
