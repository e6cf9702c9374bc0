/* Points are offered in the order of their importance. */
#include "write/plan.h"

#include "write/printable.h"

enum { MOST_CAPTION_WORDS = 10 };

/* In stars. Below the first, a caption's praise would mislead. */
static const double LEAST_CAPTION_RATING = 3, HIGH_RATING = 4;

/* What an excerpt needs to be added to a sentence that has one particular; that has only a town or
 * a common merit; and that has nothing. */
static const float GOOD_MERIT = 1.4f, FAIR_MERIT = 0.55f, LEAST_MERIT = 0.38f;

bool item_has_worsened(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    return change->moved ? change->after < change->before : explanation->change_topic != NULL;
}

static bool has_content(const SentencePlan *plan)
{
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (plan->slots[slot].count)
            return true;
    return plan->excerpt != NULL;
}

/* An item's own phrases tell more than the aspects that all items share. */
static void offer_opinions(SentencePlan *plan, Slot slot, size_t most)
{
    offer_traits(plan, slot, most);
    offer_aspects(plan, slot, most);
}

static size_t count_particulars(const SentencePlan *plan)
{
    size_t count = point_is_particular(&plan->opening.point);
    for (Slot slot = 0; slot < SLOTS; slot++)
        for (size_t p = 0; p < plan->slots[slot].count; p++)
            count += point_is_particular(&plan->slots[slot].rows[p]);
    return count;
}

/* Each excerpt risks a slip, which is worth less the more the sentence already says. */
static void offer_excerpt_if_thin(SentencePlan *plan, TraitTone tone)
{
    size_t particulars = count_particulars(plan);
    float least = plan->town || plan->slots[SLOT_GOOD].count ? FAIR_MERIT : LEAST_MERIT;
    if (particulars <= 1)
        offer_excerpt(plan, tone, MOST_SENTENCE_WORDS, particulars ? GOOD_MERIT : least);
}

static void offer_facts(SentencePlan *plan)
{
    const char *landmarks = plan->explanation->traits->landmarks;
    offer_traits(plan, SLOT_PLACES, 2);
    if (landmarks && plan->opening.point.kind != POINT_PLACE)
        offer(plan, (Point){POINT_PLACE, landmarks, "", .aspect = NO_ASPECT}, 2);
    offer_telling_traits(plan, SLOT_NOTES, MOST_POINTS);
    offer_traits(plan, SLOT_NOTES, 2);
}

static void offer_features(SentencePlan *plan)
{
    offer_traits(plan, SLOT_FEATURES,
                 !plan->slots[SLOT_NOTES].count && !plan->slots[SLOT_PLACES].count);
}

/* "Popular" takes their place. They often belong to a part, as in "a bright tuner", so they are not
 * risked where the sentence says enough. */
static void offer_qualities(SentencePlan *plan, size_t most)
{
    if (!plan->demand && !plan->excerpt && count_particulars(plan) < 2)
        offer_traits(plan, SLOT_QUALITIES, most);
}

/* With no opinion on it, a subject is worth naming only where nothing else sets the item apart. */
static void offer_subjects(SentencePlan *plan)
{
    if (!has_content(plan) && !plan->town)
        offer_traits(plan, SLOT_SUBJECTS, 2);
}

/* Beside notes, only what is praised for itself adds anything, as "brownie chunks" do. */
static void offer_merits(SentencePlan *plan, size_t most)
{
    const Traits *traits = plan->explanation->traits;
    bool adds = plan->slots[SLOT_NOTES].count < 2;
    for (size_t t = 0; t < MIN(traits->count, MOST_POINTS); t++)
        adds |= !traits->rows[t].fact && traits->rows[t].tone == TRAIT_PRAISE &&
                3 * traits->rows[t].explicit >= traits->rows[t].reviews;
    offer_telling_traits(plan, SLOT_GOOD, adds ? most : 0);
    offer_features(plan);
}

/* What few items have comes first, then a reviewer's words, and last what most items are praised
 * for. */
static void offer_for_positive(SentencePlan *plan)
{
    const Point *opening = &plan->opening.point;
    offer_facts(plan);
    offer_opinions(plan, SLOT_BAD, opening->tone != FAULT);
    bool shares_praise = plan->opening.kind == OPENING_ALIKE && opening->kind == POINT_JUDGED;
    offer_merits(plan, !opening->phrase ? 2 : !shares_praise);
    offer_excerpt_if_thin(plan, TRAIT_PRAISE);
    bool praised = opening->tone == PRAISE && opening->kind != POINT_PLACE;
    if (!plan->excerpt && !praised) {
        offer_traits(plan, SLOT_GOOD, !plan->slots[SLOT_NOTES].count);
        offer_aspects(plan, SLOT_GOOD, 1);
    }
    offer_qualities(plan, plan->slots[SLOT_GOOD].count ? 1 : 2);
    offer_subjects(plan);
}

static void offer_for_other(SentencePlan *plan)
{
    bool neutral = plan->explanation->prediction.sentiment == NEUTRAL;
    const Points *bad = &plan->slots[SLOT_BAD];
    bool compares = bad->count && bad->rows[0].reason && bad->rows[0].reason->relative;
    offer_opinions(plan, SLOT_BAD, neutral || compares ? 1 : 2);
    offer_facts(plan);
    offer_merits(plan, 1);
    offer_excerpt_if_thin(plan, neutral ? TRAIT_PRAISE : TRAIT_FAULT);
    offer_aspects(plan, SLOT_GOOD, neutral && !plan->excerpt);
    offer_qualities(plan, neutral && !bad->count);
    offer_subjects(plan);
}

static void offer_stated_needs(SentencePlan *plan, const Reasons *reasons)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point = reason->link == LINK_STATED && reason->item.feature
                          ? point_of_reason(plan->explanation, reason)
                          : (Point){0};
        if (point.phrase && point.kind != POINT_LONE)
            offer(plan, point, MOST_POINTS);
    }
}

/* The weightiest that the reviews bear out. */
static void offer_top_reason(SentencePlan *plan)
{
    const Reasons *reasons = &plan->explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point =
            reason->item.feature ? point_of_reason(plan->explanation, reason) : (Point){0};
        if (point.phrase && reason_is_printable(plan->explanation, &point)) {
            offer(plan, point, MOST_POINTS);
            return;
        }
    }
}

static const ChoiceTerm *top_term(const ChoiceScore *choice)
{
    return choice && choice->count && choice->terms[0].contribution > 0 ? choice->terms : NULL;
}

SentencePlan plan_sentence(const Explanation *explanation)
{
    const ChoiceTerm *top = top_term(explanation->choice);
    bool in_demand = top && (top->kind == TERM_POPULAR || top->kind == TERM_TRENDING);
    SentencePlan plan = {explanation, in_demand ? top : NULL, choose_opening(explanation),
                         explanation->traits->full_kind, explanation->traits->town};
    if (!top || top->kind == TERM_RATING)
        offer_top_reason(&plan);
    offer_stated_needs(&plan, &explanation->reasons);
    offer_stated_needs(&plan, &explanation->evidence);

    if (explanation->prediction.sentiment == POSITIVE)
        offer_for_positive(&plan);
    else
        offer_for_other(&plan);
    return plan;
}

SentencePlan plan_caption(const Explanation *strengths)
{
    SentencePlan plan = {strengths};
    if (!(strengths->item_rating >= LEAST_CAPTION_RATING) || item_has_worsened(strengths))
        return plan;
    offer_traits(&plan, SLOT_PLACES, 1);
    offer_telling_traits(&plan, SLOT_NOTES, has_content(&plan) ? 0 : MOST_POINTS);
    if (plan.slots[SLOT_NOTES].count > 1)
        return plan;
    offer_traits(&plan, SLOT_GOOD, !plan.slots[SLOT_NOTES].count);
    if (!plan.slots[SLOT_PLACES].count && !plan.slots[SLOT_NOTES].count)
        offer_traits(&plan, SLOT_QUALITIES, 2 - plan.slots[SLOT_GOOD].count);
    offer_aspects(&plan, SLOT_GOOD, 1);
    if (!has_content(&plan))
        offer_excerpt(&plan, TRAIT_PRAISE, MOST_CAPTION_WORDS, LEAST_MERIT);
    if (strengths->traits->kind && strengths->item_rating >= HIGH_RATING)
        plan.kind = strengths->traits->full_kind;
    return plan;
}

static bool drop_last(SentencePlan *plan, Slot slot, size_t kept)
{
    bool dropped = plan->slots[slot].count > kept;
    plan->slots[slot].count -= dropped;
    return dropped;
}

/* In a list the link is the top term, and an excerpt tells more than a mere aspect. */
static bool drop_filler(SentencePlan *plan)
{
    const Points *good = &plan->slots[SLOT_GOOD];
    return plan->excerpt && plan->opening.term && good->count == 1 &&
           !point_is_particular(good->rows) && drop_last(plan, SLOT_GOOD, 0);
}

static bool shorten_excerpt(SentencePlan *plan)
{
    const Excerpt *excerpt = plan->excerpt;
    if (excerpt)
        offer_excerpt(plan, excerpt->tone, count_words(excerpt->text) - 1, FAIR_MERIT);
    return excerpt != NULL;
}

static bool drop_kind(SentencePlan *plan)
{
    plan->town = NULL;
    return g_steal_pointer(&plan->kind) != NULL;
}

static bool drop_opening(SentencePlan *plan)
{
    bool dropped = plan->opening.kind != OPENING_NONE;
    plan->opening = (Opening){0};
    return dropped;
}

bool plan_shorten(SentencePlan *plan)
{
    Slot leading = plan->bad_leads ? SLOT_BAD : SLOT_GOOD,
         other = plan->bad_leads ? SLOT_GOOD : SLOT_BAD;
    return drop_last(plan, SLOT_QUALITIES, 0) || drop_last(plan, other, 1) ||
           drop_last(plan, leading, 1) || drop_last(plan, SLOT_PLACES, 1) || drop_filler(plan) ||
           shorten_excerpt(plan) || drop_last(plan, SLOT_SUBJECTS, 0) ||
           drop_last(plan, SLOT_FEATURES, 0) || drop_last(plan, SLOT_NOTES, 0) ||
           drop_last(plan, SLOT_PLACES, 0) || drop_kind(plan) || drop_last(plan, other, 0) ||
           drop_last(plan, leading, 0) || drop_opening(plan);
}
