/* Takes a choice score apart. */
#pragma once

#include "rank/scorer.h"

/** `item` may be NO_ITEM, which scores 0. */
ChoiceScore *score_terms(const Scorer *scorer, uint32_t item, const TermSource *source,
                         fire_error **err);
