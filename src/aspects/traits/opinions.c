#include "aspects/traits/opinions.h"

#include "aspects/people.h"

#include <math.h>

TraitTone occurrence_tone(const Mentions *mentions, const Occurrence *occurrence)
{
    float sum = 0;
    for (size_t m = mentions->first[occurrence->row]; m < mentions->first[occurrence->row + 1];
         m++) {
        const Mention *mention = &mentions->rows[m];
        if (mention->start < occurrence->passage.end &&
            occurrence->passage.start < mention->start + mention->length)
            sum += mention->tone;
    }
    return (sum > 0) - (sum < 0);
}

/* Two people at least must agree, and they must be three to one. */
static TraitTone tone_of_mentions(const Trait *trait)
{
    uint32_t most = MAX(trait->praise, trait->complaints);
    if (most < 2 || most < 3 * MIN(trait->praise, trait->complaints) || 5 * most < trait->reviews)
        return TRAIT_NO_TONE;
    return most == trait->praise ? TRAIT_PRAISE : TRAIT_FAULT;
}

/* How far its reviews' ratings lie from the others', if that is beyond chance. */
static double rating_gap(const OpinionContext *item, const Trait *trait)
{
    double own = trait->reviews, others = item->count - own;
    if (others < SEVERAL_PEOPLE)
        return 0;
    double gap = trait->rating - (item->sum - own * trait->rating) / others;
    double variance = (item->squares - item->sum * item->sum / item->count) / (item->count - 1);
    return gap * gap > 2.5 * 2.5 * variance * (1 / own + 1 / others) ? gap : 0;
}

TraitTone tone_of_ratings(const OpinionContext *item, const Trait *trait)
{
    double gap = rating_gap(item, trait);
    return gap <= -0.5 ? TRAIT_FAULT : gap >= 0.25 ? TRAIT_PRAISE : TRAIT_NO_TONE;
}

static TraitTone tone_of(const OpinionContext *item, const Trait *trait)
{
    TraitTone said = tone_of_mentions(trait), rated = tone_of_ratings(item, trait);
    if (said * rated < 0)
        return TRAIT_NO_TONE;
    return said ? said : rated;
}

void count_opinions(const OpinionContext *item, const Posting *posting, Trait *trait)
{
    g_autoptr(GHashTable) people = g_hash_table_new(NULL, NULL);
    double ratings = 0;
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;) {
        uint32_t row = at->row;
        int tone = 0;
        for (; at && at->row == row; at = occurrence_at(item->own, at->previous))
            tone += occurrence_tone(item->mentions, at);
        trait->praise += tone > 0;
        trait->complaints += tone < 0;
        ratings += item->reviews->rows[row].rating;
        g_hash_table_add(people, GSIZE_TO_POINTER(person_of(item->reviews, row)));
    }
    trait->reviews = posting->reviews;
    trait->people = g_hash_table_size(people);
    trait->rating = (float)(ratings / posting->reviews);
    trait->tone = tone_of(item, trait);
}
