/* How events and a catalog's items join a project without a fit. Each call needs a transaction, and
 * sets its member of `counts`. */
#pragma once

#include "base/json.h"
#include "data/catalog.h"
#include "data/events.h"
#include "store/profiles.h"

/** "events": {"added", "known", "erased_before"}. It marks the events as live. */
bool add_events(GenerationRef ref, const Head *head, Events *events, json_t *counts,
                fire_error **err);

/** "catalog": {"changed", "unchanged"}. A new item counts as changed. */
bool add_catalog(GenerationRef ref, const Catalog *catalog, json_t *counts, fire_error **err);
