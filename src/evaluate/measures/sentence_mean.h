/* The mean of something that each sentence has, with its interval and its paired difference. */
#pragma once

#include "evaluate/sentences.h"

/** NaN where it is unknown. */
typedef double SentenceValue(const Sentence *sentence, const void *context);

/** Over the first `count`. The difference is over the rows that are known in both sets. */
void sentence_mean_report(json_t *report, const char *measure, const Sentences *sentences,
                          size_t count, SentenceValue *value, const void *context);
