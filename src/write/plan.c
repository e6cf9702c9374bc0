/* Points are offered in the order of their importance. Each is taken if there is room in its slot
 * and it overlaps none that was taken before. */
#include "write/plan.h"

#include "text/english.h"
#include "write/printable.h"

enum { MOST_CAPTION_WORDS = 10, FEW_REVIEWS = 4 };

/* In stars. Below it, a caption's praise would mislead. */
static const double LEAST_CAPTION_RATING = 3;

/* What an excerpt's merit gains by being about the top reason, and loses by repeating the kind. */
static const float BACKING_BONUS = 0.7f, REPEAT_COST = 0.7f, TELLING_MERIT = 3;

bool item_has_worsened(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    return change->moved ? change->after < change->before : explanation->change_topic != NULL;
}

static bool overlaps_slot(const SentencePlan *plan, Slot slot, const Point *point)
{
    for (size_t p = 0; p < plan->slots[slot].count; p++)
        if (points_overlap(&plan->slots[slot].rows[p], point))
            return true;
    return false;
}

/* With any but those of the slot `spared`, which may be SLOTS. */
static bool overlaps_plan(const SentencePlan *plan, const Point *point, Slot spared)
{
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (slot != spared && overlaps_slot(plan, slot, point))
            return true;
    return points_overlap(&plan->opening.point, point) ||
           (plan->town && share_a_word(plan->town, point->phrase)) ||
           (plan->excerpt && share_a_word(plan->excerpt->text, point->phrase));
}

static bool is_new(const SentencePlan *plan, const Point *point)
{
    return !point_is_out_of_date(plan->explanation, point) &&
           !names_the_kind(plan->explanation, point->phrase) && !overlaps_plan(plan, point, SLOTS);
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

/* `most` is for its slot. */
static void offer(SentencePlan *plan, Point point, size_t most)
{
    Slot slot = slot_of(&point);
    if (plan->kind && slot != SLOT_PLACES && share_a_word(point.phrase, plan->kind))
        point.phrase = text_last_word(point.phrase); /* A sour ale's "sour cherries". */
    Points *points = &plan->slots[slot];
    if (points->count >= most || !is_new(plan, &point))
        return;
    plan->bad_leads |= slot == SLOT_BAD && plan->slots[SLOT_GOOD].count == 0;
    points->rows[points->count++] = point;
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

static void offer_traits(SentencePlan *plan, Slot slot, size_t most)
{
    offer_traits_if(plan, slot, most, false);
}

static void offer_telling_traits(SentencePlan *plan, Slot slot, size_t most)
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

static void offer_aspects(SentencePlan *plan, Slot slot, size_t most)
{
    offer_reasons(plan, &plan->explanation->reasons, slot, most);
    offer_reasons(plan, &plan->explanation->evidence, slot, most);
}

/* Two people's praise of a part that few items have is too little for a trait, and still tells. */
static void offer_consensus(SentencePlan *plan, size_t most)
{
    const Explanation *explanation = plan->explanation;
    for (size_t c = 0; c < explanation->traits->consensus_count; c++) {
        const Consensus *one = &explanation->traits->consensus[c];
        if (explanation->citable[c] && consensus_is_printable(explanation, one))
            offer(plan,
                  (Point){POINT_JUDGED, one->wording, "the ", PRAISE, one->reviews, one->aspect,
                          .telling = true},
                  most);
    }
}

/* An item's own phrases tell more than the aspects that all items share. */
static void offer_opinions(SentencePlan *plan, Slot slot, size_t most)
{
    offer_traits(plan, slot, most);
    offer_aspects(plan, slot, most);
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

/* An excerpt may say what the only point of its tone says, if that is a mere aspect, and then
 * stands in for it. */
static Slot slot_to_replace(const SentencePlan *plan, const Excerpt *excerpt)
{
    const Points *points = &plan->slots[slot_of_excerpt(excerpt)];
    return points->count == 1 && points->rows[0].reason && !points->rows[0].telling
               ? slot_of_excerpt(excerpt)
               : SLOTS;
}

/* A top reason that too few agree on is still given, if an excerpt speaks of it. */
static float merit_in_plan(const SentencePlan *plan, const Excerpt *excerpt)
{
    const Reasons *reasons = &plan->explanation->reasons;
    Point point = point_of_excerpt(excerpt);
    if (overlaps_plan(plan, &point, slot_to_replace(plan, excerpt)))
        return 0;
    bool backs = reasons->count && reasons->rows[0].aspect == excerpt->aspect;
    bool repeats = plan->kind && share_a_word(plan->kind, excerpt->text);
    return 1 + excerpt->merit + BACKING_BONUS * (float)backs - REPEAT_COST * (float)repeats;
}

static void offer_excerpt(SentencePlan *plan, TraitTone tone, size_t most_words, float least_merit)
{
    const Traits *traits = plan->explanation->traits;
    const Excerpt *best = plan->excerpt = NULL;
    float most = 0;
    for (const Excerpt *one = traits->excerpts; one < traits->excerpts + traits->excerpt_count;
         one++) {
        bool fits = one->tone == tone && one->merit >= least_merit &&
                    count_words(one->text) <= most_words && !plan->explanation->change.time;
        float merit = fits ? merit_in_plan(plan, one) : 0;
        if (merit > most) {
            best = one;
            most = merit;
        }
    }
    plan->excerpt = best;
    if (best && overlaps_slot(plan, slot_of_excerpt(best),
                              &(Point){.phrase = best->text, .aspect = NO_ASPECT}))
        plan->slots[slot_of_excerpt(best)].count = 0;
}

static bool is_particular(const Point *point)
{
    return point->phrase && point->kind != POINT_QUALITY && point->tone != FAULT &&
           (point->telling || point->kind == POINT_PLACE || point->kind == POINT_NOTE);
}

/* What would not be said of most items. */
static size_t count_particulars(const SentencePlan *plan)
{
    size_t count = is_particular(&plan->opening.point);
    for (Slot slot = 0; slot < SLOTS; slot++)
        for (size_t p = 0; p < plan->slots[slot].count; p++)
            count += is_particular(&plan->slots[slot].rows[p]);
    return count;
}

/* Any excerpt beats a sentence that could be of any item, but few add to one that could not. */
static void offer_excerpt_if_thin(SentencePlan *plan, TraitTone tone)
{
    size_t particulars = count_particulars(plan);
    bool crowded = plan->opening.kind || plan->slots[SLOT_BAD].count;
    if (particulars == 0 || (particulars == 1 && !crowded))
        offer_excerpt(plan, tone, MOST_SENTENCE_WORDS, particulars ? TELLING_MERIT : 0);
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

/* With no opinion on it, a subject is worth naming only where nothing else sets the item apart. */
static void offer_subjects(SentencePlan *plan)
{
    if (!plan->excerpt && !plan->slots[SLOT_BAD].count && count_particulars(plan) == 0)
        offer_traits(plan, SLOT_SUBJECTS, 2);
}

/* Notes say all that an item's traits would. */
static void offer_merits(SentencePlan *plan, size_t most)
{
    if (!plan->slots[SLOT_NOTES].count)
        offer_telling_traits(plan, SLOT_GOOD, most);
    offer_features(plan);
}

/* What few items have comes first, then a reviewer's words, and last what most items are praised
 * for. */
static void offer_for_positive(SentencePlan *plan)
{
    const Point *opening = &plan->opening.point;
    offer_facts(plan);
    offer_opinions(plan, SLOT_BAD, opening->tone != FAULT);
    offer_merits(plan, opening->phrase ? 1 : 2);
    offer_excerpt_if_thin(plan, TRAIT_PRAISE);
    if (count_particulars(plan) == 0 && !(plan->excerpt && plan->excerpt->merit >= TELLING_MERIT))
        offer_consensus(plan, 2);
    bool crowded = plan->excerpt && (plan->opening.kind || plan->slots[SLOT_BAD].count);
    if (!crowded && opening->tone != PRAISE)
        offer_aspects(plan, SLOT_GOOD, 1);
    if (!plan->excerpt && !plan->slots[SLOT_NOTES].count)
        offer_traits(plan, SLOT_GOOD, 1);
    offer_traits(plan, SLOT_QUALITIES,
                 plan->demand                                    ? 0
                 : plan->excerpt || plan->slots[SLOT_GOOD].count ? 1
                                                                 : 2);
    offer_subjects(plan);
}

static void offer_for_other(SentencePlan *plan)
{
    bool neutral = plan->explanation->prediction.sentiment == NEUTRAL;
    const Points *bad = &plan->slots[SLOT_BAD];
    offer_opinions(
        plan, SLOT_BAD,
        neutral || (bad->count && bad->rows[0].reason && bad->rows[0].reason->relative) ? 1 : 2);
    offer_facts(plan);
    offer_merits(plan, 1);
    if (!neutral || !plan->slots[SLOT_GOOD].count)
        offer_excerpt_if_thin(plan, neutral ? TRAIT_PRAISE : TRAIT_FAULT);
    offer_aspects(plan, SLOT_GOOD, neutral && !plan->excerpt);
    offer_traits(plan, SLOT_QUALITIES, neutral && !plan->demand);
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

/* With few reviews and nothing else to say, one person's praise will do. */
static void offer_lone_praise(SentencePlan *plan)
{
    const Reasons *reasons = &plan->explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point =
            reason->item.feature ? point_of_reason(plan->explanation, reason) : (Point){0};
        if (point.kind == POINT_LONE && point.agree && share_a_word(point.phrase, reason->name))
            offer(plan, point, 1);
    }
}

static const ChoiceTerm *top_term(const ChoiceScore *choice)
{
    return choice && choice->count && choice->terms[0].contribution > 0 ? choice->terms : NULL;
}

bool plan_has_content(const SentencePlan *plan)
{
    for (Slot slot = 0; slot < SLOTS; slot++)
        if (plan->slots[slot].count)
            return true;
    return plan->excerpt != NULL;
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

    if (explanation->prediction.sentiment != POSITIVE) {
        offer_for_other(&plan);
        return plan;
    }
    offer_for_positive(&plan);
    if (!plan_has_content(&plan) && !plan.opening.kind && !in_demand &&
        explanation->reviews[OWNER_ITEM] <= FEW_REVIEWS)
        offer_lone_praise(&plan);
    return plan;
}

SentencePlan plan_caption(const Explanation *strengths)
{
    SentencePlan plan = {strengths};
    if (!(strengths->item_rating >= LEAST_CAPTION_RATING) || item_has_worsened(strengths))
        return plan;
    offer_traits(&plan, SLOT_PLACES, 1);
    offer_telling_traits(&plan, SLOT_NOTES, plan_has_content(&plan) ? 0 : MOST_POINTS);
    if (plan.slots[SLOT_NOTES].count > 1)
        return plan;
    offer_traits(&plan, SLOT_GOOD, !plan.slots[SLOT_NOTES].count);
    if (!plan.slots[SLOT_PLACES].count && !plan.slots[SLOT_NOTES].count)
        offer_traits(&plan, SLOT_QUALITIES, 2 - plan.slots[SLOT_GOOD].count);
    offer_aspects(&plan, SLOT_GOOD, 1);
    if (!plan_has_content(&plan))
        offer_excerpt(&plan, TRAIT_PRAISE, MOST_CAPTION_WORDS, 0);
    plan.kind = strengths->traits->kind ? strengths->traits->full_kind : NULL;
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
    return plan->excerpt && plan->opening.term && good->count == 1 && !is_particular(good->rows) &&
           drop_last(plan, SLOT_GOOD, 0);
}

static bool shorten_excerpt(SentencePlan *plan)
{
    const Excerpt *excerpt = plan->excerpt;
    if (excerpt)
        offer_excerpt(plan, excerpt->tone, count_words(excerpt->text) - 1, 0);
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
