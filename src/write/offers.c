#include "write/offers.h"

#include "text/english.h"
#include "write/printable.h"

/* What an excerpt's merit gains by being about a need or the top reason, and loses by repeating the
 * kind. */
static const float ANSWER_BONUS = 4, BACKING_BONUS = 0.15f, REPEAT_COST = 0.1f;
enum { WORDS_TO_ADD_DETAIL = 8 };

static bool overlaps_slot(const SentencePlan *plan, Slot slot, const Point *point)
{
    for (size_t p = 0; p < plan->slots[slot].count; p++)
        if (points_overlap(&plan->slots[slot].rows[p], point))
            return true;
    return false;
}

/* With any but those of the slot `spared`, which may be SLOTS. */
static bool overlaps_slots(const SentencePlan *plan, const Point *point, Slot spared)
{
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (slot != spared && overlaps_slot(plan, slot, point))
            return true;
    return (plan->town && point->kind != POINT_PLACE && share_a_word(plan->town, point->phrase)) ||
           (plan->excerpt && share_a_word(plan->excerpt->text, point->phrase));
}

static bool is_new(const SentencePlan *plan, const Point *point)
{
    return !point_is_out_of_date(plan->explanation, point) &&
           !names_the_kind(plan->explanation, point->phrase) &&
           !overlaps_slots(plan, point, SLOTS) && !points_overlap(&plan->opening.point, point);
}

static Slot slot_of(const Point *point)
{
    if (point->tone == FAULT)
        return SLOT_BAD;
    switch (point->kind) {
    case POINT_PLACE:
        return SLOT_PLACES;
    case POINT_NOTE:
        return SLOT_NOTES;
    case POINT_FEATURE:
        return SLOT_FEATURES;
    case POINT_MENTIONED:
        return point->reason ? SLOT_GOOD : SLOT_SUBJECTS;
    default:
        return !point->reason && point_is_attributive(point) ? SLOT_QUALITIES : SLOT_GOOD;
    }
}

void offer(SentencePlan *plan, Point point, size_t most)
{
    Slot slot = slot_of(&point);
    if (plan->kind && slot != SLOT_PLACES && slot != SLOT_NOTES &&
        share_a_word(point.phrase, plan->kind))
        point.phrase = text_last_word(point.phrase); /* A guitar stand's "guitar cradle". */
    Points *points = &plan->slots[slot];
    if (points->count >= most || !is_new(plan, &point))
        return;
    plan->bad_leads |= slot == SLOT_BAD && plan->slots[SLOT_GOOD].count == 0;
    points->rows[points->count++] = point;
    if (plan->town && share_a_word(plan->town, point.phrase))
        plan->town = NULL; /* "Near Waikiki Beach" says it better. */
}

/* What is tasted in the item is a note, however well it is liked. */
static Point point_for_slot(const Explanation *explanation, const Trait *trait, Slot slot)
{
    if (slot == SLOT_NOTES || slot == SLOT_FEATURES)
        return trait_is_common(explanation, trait) ? point_of_fact(trait) : (Point){0};
    Point point = point_of_trait(trait);
    bool fits = slot == SLOT_GOOD ? point.tone == PRAISE && trait->fact != FACT_NOTE
                                  : (slot == SLOT_BAD) == (point.tone == FAULT);
    return fits && slot_of(&point) == slot && trait_is_printable(explanation, trait) ? point
                                                                                     : (Point){0};
}

static void offer_traits_if(SentencePlan *plan, Slot slot, size_t most, bool only_telling)
{
    const Traits *traits = plan->explanation->traits;
    const Point *opening = &plan->opening.point;
    if (slot < SLOT_GOOD && opening->phrase && slot_of(opening) == slot)
        return;
    for (size_t t = 0; t < traits->count && plan->slots[slot].count < most; t++) {
        Point point = point_for_slot(plan->explanation, &traits->rows[t], slot);
        if (point.phrase && (point.telling || !only_telling) && slot_of(&point) == slot)
            offer(plan, point, most);
    }
}

void offer_traits(SentencePlan *plan, Slot slot, size_t most)
{
    offer_traits_if(plan, slot, most, false);
}

void offer_telling_traits(SentencePlan *plan, Slot slot, size_t most)
{
    offer_traits_if(plan, slot, most, true);
}

static void offer_reasons(SentencePlan *plan, const Reasons *reasons, Slot slot, size_t most)
{
    Verdict tone = slot == SLOT_BAD ? FAULT : PRAISE;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (plan->slots[slot].count < most && reason->item.tone == tone && !reason->relative &&
            reason->item.feature) {
            Point point = point_of_reason(plan->explanation, reason);
            if (reason_is_printable(plan->explanation, &point))
                offer(plan, point, most);
        }
}

void offer_aspects(SentencePlan *plan, Slot slot, size_t most)
{
    offer_reasons(plan, &plan->explanation->reasons, slot, most);
    offer_reasons(plan, &plan->explanation->evidence, slot, most);
}

static Slot slot_of_excerpt(const Excerpt *excerpt)
{
    return excerpt->tone == TRAIT_FAULT ? SLOT_BAD : SLOT_GOOD;
}

static Point point_of_excerpt(const Excerpt *excerpt)
{
    return (Point){.phrase = excerpt->text, .aspect = NO_ASPECT};
}

bool plan_is_backed(const SentencePlan *plan)
{
    Point point = point_of_excerpt(plan->excerpt);
    point.aspect = plan->excerpt->aspect;
    return overlaps_slot(plan, slot_of_excerpt(plan->excerpt), &point);
}

/* Praise may say what the only merit says, if most items have that, and then stands in for it. A
 * complaint may not, or it would seem to be one person's. */
static Slot slot_to_replace(const SentencePlan *plan, const Excerpt *excerpt)
{
    const Points *good = &plan->slots[SLOT_GOOD];
    return excerpt->tone == TRAIT_PRAISE && good->count == 1 && !point_is_particular(good->rows)
               ? SLOT_GOOD
               : SLOTS;
}

/* It praises the front desk, where the sentence faults the service. */
static bool contradicts(const SentencePlan *plan, const Excerpt *excerpt)
{
    Point point = point_of_excerpt(excerpt);
    point.aspect = excerpt->aspect;
    return overlaps_slot(plan, excerpt->tone == TRAIT_FAULT ? SLOT_GOOD : SLOT_BAD, &point);
}

/* It tells more of what the person asked for, or cares about. */
static bool answers_opening(const SentencePlan *plan, const Excerpt *excerpt)
{
    const Point *point = &plan->opening.point;
    return point->reason && point->aspect == excerpt->aspect && (int)point->tone == excerpt->tone &&
           count_words(excerpt->text) >= WORDS_TO_ADD_DETAIL;
}

/* A top reason that too few agree on is still given, if an excerpt speaks of it. */
static float merit_in_plan(const SentencePlan *plan, const Excerpt *excerpt)
{
    const Reasons *reasons = &plan->explanation->reasons;
    Point point = point_of_excerpt(excerpt);
    bool answers = answers_opening(plan, excerpt);
    if (overlaps_slots(plan, &point, slot_to_replace(plan, excerpt)) ||
        contradicts(plan, excerpt) || (!answers && points_overlap(&plan->opening.point, &point)))
        return 0;
    if (answers)
        return ANSWER_BONUS + excerpt->merit;
    bool backs = reasons->count && reasons->rows[0].aspect == excerpt->aspect;
    bool repeats = plan->kind && share_a_word(plan->kind, excerpt->text);
    return 1 + excerpt->merit + BACKING_BONUS * (float)backs - REPEAT_COST * (float)repeats;
}

void offer_excerpt(SentencePlan *plan, TraitTone tone, size_t most_words, float least_merit)
{
    const Traits *traits = plan->explanation->traits;
    const Excerpt *best = plan->excerpt = NULL;
    float most = 0;
    for (const Excerpt *one = traits->excerpts; one < traits->excerpts + traits->excerpt_count;
         one++) {
        bool may_win = plan->opening.point.reason || 1 + one->merit + BACKING_BONUS > most;
        bool fits = may_win && one->tone == tone && one->merit >= least_merit &&
                    count_words(one->text) <= most_words && !plan->explanation->change.time;
        float merit = fits ? merit_in_plan(plan, one) : 0;
        if (merit > most) {
            best = one;
            most = merit;
        }
    }
    plan->excerpt = best;
    if (!best)
        return;
    Point point = point_of_excerpt(best);
    if (overlaps_slot(plan, SLOT_GOOD, &point))
        plan->slots[SLOT_GOOD].count = 0;
}
