/* Questions asked through the Batch API, by one command, and collected by a later one. */
#pragma once

#include "llm/question_set.h"

/** The batches that have not ended. */
typedef struct {
    GPtrArray *descriptions;
    double tokens; /* Of their prompts, which count against the account's limit. */
} PendingBatches;

/** Takes out of the open questions those that are in a batch, with or without --llm-batch, since
 *  they are paid for. Saves the answers of batches that have ended and deletes their files, asks
 *  directly where an answer was of no use, and leaves open what a batch never reached. */
bool batch_collect(QuestionSet *set, PendingBatches *pending, fire_error **err);

/** Sends the open questions, as far as --max-cost and the account's queue allow. */
bool batch_send(QuestionSet *set, PendingBatches *pending, fire_error **err);
