/* How a trait is written. */
#pragma once

#include "aspects/traits/forms.h"
#include "data/reviews.h"

/** Sets the trait's text and whether it is plural, from the commonest way to write it. */
void spell_trait(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                 const Form *form, Trait *trait);
