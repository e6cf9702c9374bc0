/* How much the aspects weigh in the model's scores. */
#pragma once

#include "evaluate/sentences.h"

/** Deletion: how far a score moves when its reasons are set to average, and when as many other
 *  aspects are. `ours` are FIRE's sentences. */
void weight_measure_deletion(json_t *report, const EvalData *data, const Sentences *ours);

/** Lists the aspects by their mean absolute contribution, with how often each is a reason. */
void weight_measure_aspects(json_t *report, const EvalData *data, const Sentences *ours);
