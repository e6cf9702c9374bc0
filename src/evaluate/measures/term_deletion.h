/* The deletion test of the choice score's terms. */
#pragma once

#include "evaluate/list_task.h"
#include "rank/training.h"

/** Takes the past item that the first term cites out of each history, and reports how far the score
 * of the list's first item falls; and the same for another past item, drawn at random. */
bool term_deletion_measure(json_t *report, const char *system, const TrainedRanker *trained,
                           const ListTask *task, const JudgedList *lists, fire_error **err);
