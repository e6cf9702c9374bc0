/* Sends the requests of a set of questions, several at once, until each question is answered or
 * given up. */
#pragma once

#include "llm/question_set.h"

/** Asks the open questions, at most `most` to a request. Whatever stops it, it first waits for the
 *  replies under way and saves them, since they are paid for. */
bool dispatch(QuestionSet *set, size_t most, fire_error **err);
