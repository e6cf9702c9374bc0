/* A trait's quote. */
#pragma once

#include "aspects/traits/keyphrase_counts.h"
#include "aspects/traits/opinions.h"

/** A short sentence or clause that holds the phrase and has the trait's tone, for g_free; or NULL.
 */
char *quote_trait(const KeyphraseCounts *usual, const OpinionContext *item, const Posting *posting,
                  const Trait *trait);

/** The passage, widened to the nearest marks. It is cut short just past `reach` bytes on a side. */
Span widen_passage(const char *text, Span passage, const char *marks, size_t reach);

/** Whether it is free of markup and addresses, and names no person. */
bool is_showable_quote(const KeyphraseCounts *usual, const char *quote, size_t length);
