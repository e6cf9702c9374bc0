#include "write/printable.h"

#include "text/english.h"

/* A drawback of an item that is likely to please is worth a buyer's time if this many people, and
 * this share of its reviews, name it. */
enum { FEWEST_COMPLAINTS = 3 };
static const double LEAST_COMPLAINT_SHARE = 0.08;

static const double LEAST_TRAIT_SHARE = 0.05;
enum { ENOUGH_REVIEWS = 15, FEWEST_TO_COMPARE = 3 };

static bool should_please(const Explanation *explanation)
{
    return explanation->prediction.sentiment == POSITIVE;
}

static uint32_t fewest_to_agree(const Explanation *explanation, Verdict tone)
{
    uint32_t reviews = explanation->reviews[OWNER_ITEM];
    if (tone != FAULT || !should_please(explanation))
        return 2 + (reviews > 2 * ENOUGH_REVIEWS);
    return MAX(FEWEST_COMPLAINTS, (uint32_t)(LEAST_COMPLAINT_SHARE * reviews));
}

/* Complaints that leave no mark on the ratings of an item that should please may be misread, unless
 * several people state them. */
bool reason_is_printable(const Explanation *explanation, const Point *point)
{
    const Reason *reason = point->reason;
    bool notable = reason_is_notable(reason);
    if (reason->relative)
        return notable && reason->item.praise + reason->item.complaints >= FEWEST_TO_COMPARE;
    bool stated = notable && traits_consensus(explanation->traits, reason->aspect, TRAIT_FAULT) &&
                  point->agree >= FEWEST_COMPLAINTS;
    if (point->tone == FAULT && should_please(explanation) &&
        reason->item.complaints_cost_nothing && !stated)
        return false;
    bool gainsaid = point->tone == PRAISE &&
                    (reason->item.complaints > 0 || explanation->prediction.sentiment == NEGATIVE);
    return point->agree >=
           MAX(notable ? 0 : fewest_to_agree(explanation, point->tone), 2U + gainsaid);
}

bool trait_is_common(const Explanation *explanation, const Trait *trait)
{
    return trait->reviews >=
           MIN(LEAST_TRAIT_SHARE * explanation->reviews[OWNER_ITEM], ENOUGH_REVIEWS);
}

/* "Noisy" is a drawback; "annoying" does not say what is, and nor does "the button". */
static bool is_vague_fault(const Point *point)
{
    const Meaning *meaning = text_meaning(point->phrase);
    return (point->kind == POINT_QUALITY && meaning && !meaning->topic) ||
           (point->kind == POINT_LOW_RATED && count_words(point->phrase) == 1);
}

bool trait_is_printable(const Explanation *explanation, const Trait *trait)
{
    Point point = point_of_trait(trait);
    if (point.tone == FAULT && should_please(explanation) &&
        (trait->rating > explanation->item_rating - LEAST_COST || is_vague_fault(&point)))
        return false;
    return point.agree >= fewest_to_agree(explanation, point.tone) &&
           trait_is_common(explanation, trait) && trait_speaks_for_itself(explanation, trait);
}

bool point_is_out_of_date(const Explanation *explanation, const Point *point)
{
    const ItemChange *change = &explanation->change;
    if (change->time && point->tone == FAULT)
        return true;
    for (const TopicShift *shift = change->shifts; shift < change->shifts + change->shift_count;
         shift++) {
        Point topic = {.phrase = shift->trait, .aspect = NO_ASPECT};
        bool same = shift->aspect == NO_ASPECT ? points_overlap(point, &topic)
                                               : shift->aspect == point->aspect;
        if (same && !(shift->tone == PRAISE && shift_came(change, shift)))
            return true;
    }
    return false;
}
