#include "aspects/traits/opinions.h"

#include "aspects/majority.h"
#include "aspects/people.h"
#include "aspects/traits/explicit.h"

#include <math.h>

/* In standard errors. An item has dozens of candidates, and low ratings are a long tail. */
static const double BEYOND_CHANCE = 3, BEYOND_DOUBT = 5;

/* To be praised, a noun must be what is judged: "it stops the popping" is no praise of popping. */
static bool judges(const Mention *mention, const Occurrence *at, TraitForm form)
{
    Span words = form == TRAIT_NOUN ? mention->target : mention->opinion;
    if (form == TRAIT_PLACE || (span_is_empty(mention->target) && span_is_empty(mention->opinion)))
        return spans_overlap(mention_quote(mention), at->passage);
    bool opinion_counts = mention->tone < 0 || at->usages & USED(USAGE_LACKED);
    return spans_overlap(words, at->passage) ||
           (opinion_counts && spans_overlap(mention->opinion, at->passage));
}

/* Unless `aspects` is NULL, each mention that judges it also votes there. */
static TraitTone judge(const Mentions *mentions, const Occurrence *at, TraitForm form,
                       MajorityVote *aspects)
{
    float sum = 0;
    for (size_t m = mentions->first[at->row]; m < mentions->first[at->row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        if (!judges(mention, at, form))
            continue;
        sum += mention->tone;
        if (aspects)
            majority_vote(aspects, mention->item_aspect);
    }
    return (sum > 0) - (sum < 0);
}

TraitTone occurrence_tone(const Mentions *mentions, const Occurrence *occurrence, TraitForm form)
{
    return judge(mentions, occurrence, form, NULL);
}

/* How far its reviews' ratings lie from the others', if that is so many standard errors. */
static double rating_gap(const OpinionContext *item, const Trait *trait, double errors)
{
    double own = trait->reviews, others = item->count - own;
    if (others < SEVERAL_PEOPLE)
        return 0;
    double gap = trait->rating - (item->sum - own * trait->rating) / others;
    double variance = (item->squares - item->sum * item->sum / item->count) / (item->count - 1);
    return gap * gap > errors * errors * variance * (1 / own + 1 / others) ? gap : 0;
}

TraitTone tone_of_ratings(const OpinionContext *item, const Trait *trait)
{
    double gap = rating_gap(item, trait, BEYOND_CHANCE);
    if (gap <= -0.5 && trait->rating < 3.5)
        return TRAIT_FAULT;
    return gap >= 0.25 && trait->rating >= 3.5 ? TRAIT_PRAISE : TRAIT_NO_TONE;
}

/* What the word lists say of its words: "sturdy" praises, and "yellow" says nothing. */
static TraitTone tone_of_stems(const Posting *posting)
{
    float sum = 0;
    for (size_t w = 0; w < posting->length; w++) {
        const Meaning *meaning = dictionary_find(posting->stems[w]);
        sum += meaning ? meaning->tone : 0;
    }
    return (sum > 0) - (sum < 0);
}

/* Two reviews must agree, three to one. The tagger takes plain description for a complaint now and
 * then, so a fault needs a second sign: its words, or its ratings. */
static TraitTone tone_of_mentions(const OpinionContext *item, const Posting *posting,
                                  const Trait *trait)
{
    TraitTone words = tone_of_stems(posting);
    uint32_t most = MAX(trait->praise, trait->complaints);
    TraitTone tone = most == trait->praise ? TRAIT_PRAISE : TRAIT_FAULT;
    bool plain_praise = words == TRAIT_PRAISE && trait->praise && !trait->complaints;
    bool bare = posting->length == 1 && trait->form == TRAIT_NOUN;
    if ((most < 2 && !plain_praise) || most < 3 * MIN(trait->praise, trait->complaints) ||
        (bare ? 4 : 8) * most < trait->reviews)
        return TRAIT_NO_TONE;
    if (tone == TRAIT_PRAISE)
        return words == TRAIT_FAULT && 3 * most < 2 * trait->reviews ? TRAIT_NO_TONE : tone;
    bool rated_low = trait->rating < 3 || (most > 2 && rating_gap(item, trait, 1) < 0);
    return words == TRAIT_FAULT || (rated_low && words != TRAIT_PRAISE) ? tone : TRAIT_NO_TONE;
}

/* Content guests name what is near as a merit, with no word of praise. */
static bool is_welcome_place(const Trait *trait)
{
    return trait->form == TRAIT_PLACE && trait->rating >= 3.5 &&
           5 * trait->complaints < trait->reviews;
}

static TraitTone tone_of(const OpinionContext *item, const Posting *posting, const Trait *trait)
{
    /* People praise what they miss: "I loved the old recipe". */
    if (trait->form == TRAIT_NOUN && rating_gap(item, trait, BEYOND_DOUBT) <= -1)
        return TRAIT_FAULT;
    TraitTone said = tone_of_mentions(item, posting, trait);
    TraitTone rated = tone_of_ratings(item, trait);
    if (said * rated < 0 || (!said && rated * tone_of_stems(posting) < 0))
        return TRAIT_NO_TONE;
    return said ? said : rated ? rated : is_welcome_place(trait) ? TRAIT_PRAISE : TRAIT_NO_TONE;
}

void count_opinions(const OpinionContext *item, const Posting *posting, Trait *trait)
{
    g_autoptr(GHashTable) people = g_hash_table_new(NULL, NULL);
    MajorityVote aspects = {NO_ASPECT};
    double ratings = 0;
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;) {
        uint32_t row = at->row;
        int tone = 0;
        for (; at && at->row == row; at = occurrence_at(item->own, at->previous))
            tone += judge(item->mentions, at, trait->form, &aspects);
        trait->praise += tone > 0;
        trait->complaints += tone < 0;
        ratings += item->reviews->rows[row].rating;
        g_hash_table_add(people, GSIZE_TO_POINTER(person_of(item->reviews, row)));
    }
    trait->reviews = posting->reviews;
    trait->people = g_hash_table_size(people);
    trait->rating = (float)(ratings / posting->reviews);
    trait->aspect = aspects.lead ? aspects.aspect : NO_ASPECT;
    trait->tone = tone_of(item, posting, trait);
}

bool is_explicit(const OpinionContext *item, uint32_t row, const Mention *mention)
{
    return mention_is_explicit(&item->reviews->rows[row], mention, item->sum / item->count,
                               item->scratch);
}

static bool states_tone(const OpinionContext *item, const Occurrence *at, const Trait *trait)
{
    const Mentions *mentions = item->mentions;
    for (size_t m = mentions->first[at->row]; m < mentions->first[at->row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        if (mention->tone * (float)trait->tone > 0 && judges(mention, at, trait->form) &&
            is_explicit(item, at->row, mention))
            return true;
    }
    return false;
}

/* "The parking is expensive" does not make the hotel so. */
static bool is_of_item(const Occurrence *at, const Trait *trait)
{
    return trait->form != TRAIT_QUALITY || at->usages & USED(USAGE_QUALITY);
}

uint32_t count_explicit(const OpinionContext *item, const Posting *posting, const Trait *trait)
{
    uint32_t reviews = 0, counted = NO_KEY;
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;
         at = occurrence_at(item->own, at->previous))
        if (at->row != counted && is_of_item(at, trait) && states_tone(item, at, trait)) {
            reviews++;
            counted = at->row;
        }
    return reviews;
}
