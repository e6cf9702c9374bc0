/* Other systems' ranked lists, put to the task that ours are. */
#pragma once

#include "evaluate/list_task.h"
#include "evaluate/outputs/output.h"
#include "rank/training.h"

/** Leaves the task only the people for whom every one of the outputs with lists has one. */
bool output_lists_keep_people(const GPtrArray *outputs, const RankData *data, ListTask *task,
                              fire_error **err);

/** As list_task_run. An item that the task does not allow, or that repeats, is passed over. */
JudgedList *output_lists_judge(const Output *output, const RankData *data, const ListTask *task,
                               fire_error **err);
