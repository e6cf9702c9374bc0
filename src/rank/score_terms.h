/* Takes a choice score apart. */
#pragma once

#include "rank/scorer.h"

/** Knows no item's words. Which past item a term cites does not depend on them. */
extern const TermSource wordless_source;

/** `item` may be NO_ITEM, which scores 0. */
ChoiceScore *score_terms(const Scorer *scorer, uint32_t item, const TermSource *source,
                         fire_error **err);
