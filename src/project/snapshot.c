#include "project/snapshot.h"

#include "project/access.h"
#include "store/reviews.h"

typedef struct {
    Snapshot snapshot; /* First, so that its address is the whole's. */
    Generation *generation;
    Findings *findings;
} Owners;

Snapshot *snapshot_load(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    if (!access || !access_load(access, err))
        return NULL;

    Generation *generation = access->generation;
    g_autoptr(fire_options) recalled = generation_options(generation, options, err);
    if (!recalled)
        return NULL;
    Findings *findings =
        store_findings(access->store, generation->id, NULL, NULL, generation->aspects->count, err);
    if (!findings)
        return NULL;

    Owners *owners = g_new(Owners, 1);
    *owners = (Owners){{findings_corpus(findings), generation->aspects, generation->model,
                        g_steal_pointer(&recalled), access_encoder(access), llm_cache_new(project, access->head.erasures, NULL)},
                       generation_ref(generation),
                       findings};
    return &owners->snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    if (!snapshot)
        return;
    Owners *owners = (Owners *)snapshot;
    fire_options_free(snapshot->options);
llm_cache_free(snapshot->llm_cache);
    findings_free(owners->findings);
    generation_unref(owners->generation);
    g_free(owners);
}
