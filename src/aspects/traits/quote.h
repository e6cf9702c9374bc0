/* A trait's quote. */
#pragma once

#include "aspects/traits/opinions.h"

/** A short sentence or clause that holds the phrase and has the trait's tone, for g_free; or NULL.
 */
char *quote_trait(const OpinionContext *item, const Posting *posting, const Trait *trait);
