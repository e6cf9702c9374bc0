/* Finds in a review the words that a model says it has copied from it. */
#pragma once

#include "text/span.h"

/** Looks within `piece` of `text` for the quote's words, whole and in order. Models tidy case,
 *  spaces and punctuation as they copy, so those may differ; *found is the review's own text. */
bool quote_locate(const char *text, Span piece, const char *quote, Span *found);

/** Whether the character belongs to a script that leaves no spaces between words. */
bool is_unspaced(uint32_t character);
