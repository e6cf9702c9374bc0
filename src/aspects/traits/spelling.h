/* How a trait is written. */
#pragma once

#include "aspects/traits/forms.h"
#include "data/reviews.h"

/** The commonest way to write it where it has that usage and none of those `shunned`, for g_free;
 * or NULL. Sets *usages to those that it has when written so. */
char *spell_phrase(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                   Usage usage, uint32_t shunned, uint32_t *usages);

/** Sets the trait's text and whether it is plural, from the commonest way to write it. */
void spell_trait(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                 const Form *form, Trait *trait);
