/* What the reviews that hold a trait think of it. */
#pragma once

#include "aspects/traits/item_traits.h"
#include "aspects/traits/occurrences.h"
#include "extract/mentions.h"

/** The reviews in hand. */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions;
    const Occurrences *own;
    double count, sum, squares; /* Of their ratings. */
} OpinionContext;

/** Sets the trait's counts, rating and tone. */
void count_opinions(const OpinionContext *item, const Posting *posting, Trait *trait);

/** What the ratings alone say of a trait that has been counted. */
TraitTone tone_of_ratings(const OpinionContext *item, const Trait *trait);

/** How the review judges that passage. */
TraitTone occurrence_tone(const Mentions *mentions, const Occurrence *occurrence);
