/* The sentences and captions that items get with no user. docs/sentences.md gives the method. */
#pragma once

#include "evaluate/eval_data.h"

/** Sets "specificity" for FIRE and for a random sentence of a real review, and for FIRE
 *  "usr_items", "median_words", "most_words" and "captioned". */
bool item_sentences_measure(json_t *report, const EvalData *data, fire_error **err);
