/* A trait's quote. */
#pragma once

#include "aspects/traits/opinions.h"

/** A short sentence or clause that holds the phrase and has that tone, for g_free; or NULL. */
char *quote_trait(const OpinionContext *item, const Posting *posting, TraitTone tone);
