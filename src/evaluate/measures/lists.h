/* How good the lists are, beside those of simple recommenders. docs/ranking.md gives the method. */
#pragma once

#include "evaluate/baselines/factors.h"
#include "project/snapshot.h"

/** The snapshot must have its events. `factors` is NULL if there are no ratings. `outputs` has each
 * Output, with lists or without. */
bool lists_measure(json_t *report, const Snapshot *snapshot, const Factors *factors,
                   const GPtrArray *outputs, fire_error **err);
