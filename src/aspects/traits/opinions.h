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
    const uint32_t *rows;
    Words *scratch;
    double count, sum, squares; /* Of their ratings. */
} OpinionContext;

/** Sets the counts, rating, tone and aspect of a trait that has its form. */
void count_opinions(const OpinionContext *item, const Posting *posting, Trait *trait);

/** Whether the words of a mention of that row state its tone. */
bool is_explicit(const OpinionContext *item, uint32_t row, const Mention *mention);

/** How many reviews state the tone of a trait that has been counted. */
uint32_t count_explicit(const OpinionContext *item, const Posting *posting, const Trait *trait);

/** What the ratings alone say of a trait that has been counted. */
TraitTone tone_of_ratings(const OpinionContext *item, const Trait *trait);

/** How the review judges that passage, as a trait of that form. */
TraitTone occurrence_tone(const Mentions *mentions, const Occurrence *occurrence, TraitForm form);
