/* The passages of an item's reviews that a sentence may quote. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** Sets the excerpts of `traits`, which has its kind and its consensus. */
void find_excerpts(FormContext forms, const OpinionContext *item, const GArray *candidates,
                   Traits *traits);
