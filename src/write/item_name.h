/* How a sentence refers to an item. */
#pragma once

#include "rank/terms.h"

/** The item's name or, if it has none, an id that reads as one. NULL for a slug, a code, or a
 *  listing's title so long that it would swamp the sentence. Either may be NULL. */
const char *printable_name(const char *id, const char *name);

/** Reads after "which you": "bought", "rated highly". NULL for an item that came with the question.
 */
const char *past_action_words(PastAction action);
