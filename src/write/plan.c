/* Points are offered in the order of their importance. Each is taken if there is room on its side
 * and it overlaps none that was taken before. */
#include "write/plan.h"

#include <math.h>

/* A drawback of an item that is likely to please is worth a buyer's time if this many people, and
 * this share of its reviews, name it. */
enum { FEWEST_COMPLAINTS = 3 };
static const double LEAST_COMPLAINT_SHARE = 0.08;

static const double LEAST_TRAIT_SHARE = 0.05;
enum { ENOUGH_REVIEWS = 15, FEWEST_TO_COMPARE = 5 };
static const double NOTABLE_CONTRIBUTION = 0.08; /* In stars. */

enum { CAPTION_POINTS = 2, WORDS_TO_ADD_DETAIL = 8 };

/* In stars. Below it, a caption's praise would mislead. */
static const double LEAST_CAPTION_RATING = 3;

bool item_has_worsened(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    return change->moved ? change->after < change->before : explanation->change_topic != NULL;
}

static size_t count_things(const SentencePlan *plan)
{
    return (plan->opening.kind != OPENING_NONE) + (plan->explanation->change.time != 0) +
           (plan->places.count > 0) + plan->good.count + plan->bad.count;
}

/* Praise may be out of date too, if it is of what came or went. */
static bool is_out_of_date(const Explanation *explanation, const Point *point)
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

static bool overlaps_any(const Points *points, size_t from, const Point *point)
{
    for (size_t p = from; p < points->count; p++)
        if (points_overlap(&points->rows[p], point))
            return true;
    return false;
}

static bool overlaps_plan(const SentencePlan *plan, const Point *point, size_t good_from)
{
    return points_overlap(&plan->opening.point, point) || overlaps_any(&plan->places, 0, point) ||
           overlaps_any(&plan->good, good_from, point) || overlaps_any(&plan->bad, 0, point);
}

static bool is_new(const SentencePlan *plan, const Point *point)
{
    return !is_out_of_date(plan->explanation, point) &&
           (point->kind == POINT_PLACE || !names_the_kind(plan->explanation, point->phrase)) &&
           !overlaps_plan(plan, point, 0);
}

/* `most` is for the points of that tone. */
static bool has_room(const SentencePlan *plan, Verdict tone, size_t most)
{
    return (tone == FAULT ? &plan->bad : &plan->good)->count < most &&
           count_things(plan) < MOST_POINTS;
}

static void offer(SentencePlan *plan, Point point, size_t most)
{
    if (!has_room(plan, point.tone, most) || !is_new(plan, &point))
        return;
    Points *side = point.tone == FAULT ? &plan->bad : &plan->good;
    plan->bad_leads |= side == &plan->bad && plan->good.count == 0;
    side->rows[side->count++] = point;
}

static uint32_t fewest_to_agree(const SentencePlan *plan, Verdict tone)
{
    const Explanation *explanation = plan->explanation;
    if (tone != FAULT || explanation->prediction.sentiment != POSITIVE)
        return 2;
    return MAX(FEWEST_COMPLAINTS,
               (uint32_t)(LEAST_COMPLAINT_SHARE * explanation->reviews[OWNER_ITEM]));
}

/* An item that should please is not marked down for what its own ratings ignore. */
static bool is_idle_complaint(const Explanation *explanation, const Reason *reason)
{
    return explanation->prediction.sentiment == POSITIVE && reason->item.tone == FAULT &&
           !reason->relative && reason->item.complaints_cost_nothing;
}

static bool is_idle_trait(const Explanation *explanation, const Trait *trait)
{
    return explanation->prediction.sentiment == POSITIVE && trait->tone == TRAIT_FAULT &&
           trait->rating > explanation->item_rating - LEAST_COST;
}

/* Three people are a fair part of ten reviews, and a whim among a hundred. */
static bool is_common_enough(const Explanation *explanation, size_t trait)
{
    return explanation->traits->rows[trait].reviews >=
           MIN(LEAST_TRAIT_SHARE * explanation->reviews[OWNER_ITEM], ENOUGH_REVIEWS);
}

static void offer_traits(SentencePlan *plan, Verdict tone, size_t most)
{
    const Explanation *explanation = plan->explanation;
    for (size_t t = 0; t < explanation->traits->count && has_room(plan, tone, most); t++) {
        Point point = point_of_trait(&explanation->traits->rows[t]);
        if (point.tone == tone &&
            trait_speaks_for_itself(explanation, &explanation->traits->rows[t]) &&
            (point.kind != POINT_PLACE || tone == FAULT) &&
            point.agree >= fewest_to_agree(plan, tone) && is_common_enough(explanation, t) &&
            !is_idle_trait(explanation, &explanation->traits->rows[t]))
            offer(plan, point, most);
    }
}

/* Where an item is tells more than anything else that could be said in as few words. */
static void offer_places(SentencePlan *plan, size_t most)
{
    const Explanation *explanation = plan->explanation;
    if (count_things(plan) == MOST_POINTS || plan->opening.point.kind == POINT_PLACE)
        return;
    for (size_t t = 0; t < explanation->traits->count && plan->places.count < most; t++) {
        Point point = point_of_trait(&explanation->traits->rows[t]);
        if (point.kind == POINT_PLACE && point.tone != FAULT && is_new(plan, &point))
            plan->places.rows[plan->places.count++] = point;
    }
}

static void offer_reasons(SentencePlan *plan, const Reasons *reasons, Verdict tone, size_t most)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (has_room(plan, tone, most) && reason->item.tone == tone && !reason->relative &&
            reason->item.feature) {
            Point point = point_of_reason(plan->explanation, reason);
            if (point.agree >= fewest_to_agree(plan, tone) &&
                !is_idle_complaint(plan->explanation, reason))
                offer(plan, point, most);
        }
}

/* One that is long enough to add detail may repeat the top reason, which it then backs. */
static void offer_excerpt(SentencePlan *plan)
{
    const Explanation *explanation = plan->explanation;
    Point excerpt = {.phrase = explanation->traits->excerpt, .aspect = NO_ASPECT};
    if (!excerpt.phrase || explanation->change.time)
        return;
    bool has_reason = plan->good.count > 0 && plan->good.rows[0].reason;
    bool says_enough = plan->opening.kind && count_things(plan) > 1 && !has_reason;
    bool backs = has_reason && count_words(excerpt.phrase) >= WORDS_TO_ADD_DETAIL;
    if (!says_enough && !overlaps_plan(plan, &excerpt, backs))
        plan->excerpt = excerpt.phrase;
}

static void offer_aspects(SentencePlan *plan, Verdict tone, size_t most)
{
    offer_reasons(plan, &plan->explanation->reasons, tone, most);
    offer_reasons(plan, &plan->explanation->evidence, tone, most);
}

/* An item's own phrases tell more than the aspects that all items share, which only fill an empty
 * side or a thin sentence. */
static void offer_for_positive(SentencePlan *plan)
{
    size_t drawbacks = plan->opening.point.tone == FAULT ? 0 : 1;
    offer_places(plan, 2);
    if (!plan->places.count)
        offer_traits(plan, PRAISE, 1);
    offer_traits(plan, FAULT, drawbacks);
    offer_aspects(plan, FAULT, drawbacks);
    offer_traits(plan, PRAISE, MOST_POINTS);
    offer_aspects(plan, PRAISE, 1);
    offer_excerpt(plan);
    if (plan->excerpt)
        return;
    offer_traits(plan, UNCLEAR, MOST_POINTS);
    offer_aspects(plan, PRAISE, count_things(plan) < 2 ? 2 : 0);
}

static void offer_for_other(SentencePlan *plan)
{
    offer_traits(plan, FAULT, 1);
    offer_aspects(plan, FAULT, 1);
    if (plan->opening.point.tone != FAULT) {
        offer_places(plan, 2);
        offer_traits(plan, PRAISE, plan->places.count ? 0 : 1);
    }
    offer_traits(plan, FAULT, MOST_POINTS);
    if (plan->opening.point.tone != FAULT) {
        offer_traits(plan, UNCLEAR, 2);
        offer_aspects(plan, PRAISE, plan->explanation->prediction.sentiment == NEUTRAL);
    }
    offer_aspects(plan, FAULT, 2);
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

/* A few mentions may be misread, and then a small cause is not worth the risk of a false claim. */
static bool is_sure(const Point *point)
{
    const Reason *reason = point->reason;
    double size = fabs(reason->contribution);
    if (reason->relative)
        return size >= NOTABLE_CONTRIBUTION &&
               reason->item.praise + reason->item.complaints >= FEWEST_TO_COMPARE;
    if (point->tone == FAULT)
        return point->agree >= FEWEST_COMPLAINTS || size >= NOTABLE_CONTRIBUTION;
    return point->kind != POINT_LONE;
}

/* The weightiest that is sure. */
static Point top_reason(const Explanation *explanation)
{
    const Reasons *reasons = &explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point = reason->item.feature ? point_of_reason(explanation, reason) : (Point){0};
        if (point.phrase && is_sure(&point) && !is_idle_complaint(explanation, reason))
            return point;
    }
    return (Point){0};
}

/* With nothing else to say, one person's praise will do. */
static void offer_lone_praise(SentencePlan *plan)
{
    const Reasons *reasons = &plan->explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->item.tone == PRAISE && !reason->relative && reason->item.feature)
            offer(plan, point_of_reason(plan->explanation, reason), 1);
}

static const ChoiceTerm *top_term(const ChoiceScore *choice)
{
    return choice && choice->count && choice->terms[0].contribution > 0 ? choice->terms : NULL;
}

SentencePlan plan_sentence(const Explanation *explanation)
{
    const ChoiceTerm *top = top_term(explanation->choice);
    bool in_demand = top && (top->kind == TERM_POPULAR || top->kind == TERM_TRENDING);
    SentencePlan plan = {explanation, in_demand ? top : NULL, choose_opening(explanation)};
    Point reason = top_reason(explanation);
    if (reason.phrase && (!top || top->kind == TERM_RATING))
        offer(&plan, reason, MOST_POINTS);
    offer_stated_needs(&plan, &explanation->reasons);
    offer_stated_needs(&plan, &explanation->evidence);

    if (explanation->prediction.sentiment != POSITIVE) {
        offer_for_other(&plan);
        return plan;
    }
    offer_for_positive(&plan);
    if (count_things(&plan) == 0 && !plan.excerpt && !in_demand)
        offer_lone_praise(&plan);
    return plan;
}

SentencePlan plan_caption(const Explanation *strengths)
{
    SentencePlan plan = {strengths};
    if (strengths->item_rating >= LEAST_CAPTION_RATING && !item_has_worsened(strengths)) {
        offer_places(&plan, 1);
        size_t most = CAPTION_POINTS - count_things(&plan);
        offer_traits(&plan, PRAISE, most);
        offer_aspects(&plan, PRAISE, most);
    }
    return plan;
}

static bool drop_last(Points *points, size_t kept)
{
    bool dropped = points->count > kept;
    points->count -= dropped;
    return dropped;
}

static bool drop_excerpt(SentencePlan *plan)
{
    return g_steal_pointer(&plan->excerpt) != NULL;
}

static bool drop_opening(SentencePlan *plan)
{
    bool dropped = plan->opening.kind != OPENING_NONE;
    plan->opening = (Opening){0};
    return dropped;
}

bool plan_shorten(SentencePlan *plan)
{
    Points *leading = plan->bad_leads ? &plan->bad : &plan->good;
    Points *other = plan->bad_leads ? &plan->good : &plan->bad;
    return drop_last(other, 1) || drop_last(leading, 1) || drop_last(&plan->places, 1) ||
           drop_excerpt(plan) || drop_last(&plan->places, 0) || drop_last(other, 0) ||
           drop_last(leading, 0) || drop_opening(plan);
}
