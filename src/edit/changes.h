/* Changes to an open project that need no fit. Safe from many threads and processes. They fail
 * with FIRE_BUSY if another writer holds the file for too long, and FIRE_IO if it is read-only. */
#pragma once

#include "data/catalog.h"
#include "data/events.h"
#include "project/project.h"

/** Any may be NULL. Adding them marks them as live. */
typedef struct {
    Reviews *reviews;
    Events *events;
    Catalog *catalog;
} Additions;

/** Adds all or none, durably. Gives {"added", "replaced", "erased_before"}: the first includes the
 *  second, and the last counts those left out as copies of erased reviews. If any were left
 *  out for a later version that the project has, "outdated" counts them. add_events.h has the rest.
 */
json_t *project_add(fire_project *project, Additions additions, fire_error **err);

/** Ids as they were typed. Each that is not NULL narrows what is erased. */
typedef struct {
    const char *user, *item, *review;
} ErasureRequest;

/** Gives {"erased", "events", "note"}: how many reviews; how many events, if any; and a sentence on
 * what the model keeps until the next fit. It rewrites the file, and waits for views that are open,
 * so the caller must hold none. FIRE_NOT_FOUND if there was nothing to erase, and no earlier try to
 * finish. */
json_t *project_erase(fire_project *project, ErasureRequest request, fire_error **err);
