/* What several people say of each aspect, in so many words and of the same thing. An aspect joins
 * many topics, so its totals alone do not show that anyone praised the "knobs" that it is named
 * for. */
#pragma once

#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** Sets the consensus of `traits`, the widest first. */
void find_consensus(FormContext forms, const OpinionContext *item, Traits *traits);
