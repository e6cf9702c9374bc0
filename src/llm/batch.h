/* Questions asked through the Batch API, by one command, and collected by a later one. */
#pragma once

#include "llm/question_set.h"

/** Takes out of the open questions those that are in a batch, with or without --llm-batch, since
 *  they are paid for. Saves the answers of batches that have ended, asks directly where an answer
 *  was of no use, and leaves open what a batch never reached. Describes the others in `pending`. */
bool batch_collect(QuestionSet *set, GPtrArray *pending, fire_error **err);

/** Sends the open questions, as far as --max-cost allows, and describes the batches in `pending`.
 */
bool batch_send(QuestionSet *set, GPtrArray *pending, fire_error **err);
