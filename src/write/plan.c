/* Points are offered in the order of their importance. Each is taken if there is room on its side
 * and it overlaps none that was taken before. */
#include "write/plan.h"

/* A drawback of an item that is likely to please is worth a buyer's time if this many people, and
 * this share of its reviews, name it. */
enum { FEWEST_COMPLAINTS = 3 };
static const double LEAST_COMPLAINT_SHARE = 0.08;

enum { CAPTION_POINTS = 2 };

/* In stars. Below it, a caption's praise would mislead. */
static const double LEAST_CAPTION_RATING = 3;

bool item_has_worsened(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    return change->moved ? change->after < change->before : explanation->change_topic != NULL;
}

static size_t count_things(const Plan *plan)
{
    return (plan->opening.kind != OPENING_NONE) + (plan->explanation->change.time != 0) +
           plan->good.count + plan->bad.count;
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

static bool overlaps_any(const Points *points, const Point *point)
{
    for (size_t p = 0; p < points->count; p++)
        if (points_overlap(&points->rows[p], point))
            return true;
    return false;
}

/* `most` is for the point's own side. */
static void offer(Plan *plan, Point point, size_t most)
{
    Points *side = point.tone == FAULT ? &plan->bad : &plan->good;
    if (side->count < most && count_things(plan) < MOST_POINTS &&
        !is_out_of_date(plan->explanation, &point) &&
        !points_overlap(&plan->opening.point, &point) && !overlaps_any(&plan->good, &point) &&
        !overlaps_any(&plan->bad, &point)) {
        plan->bad_leads |= side == &plan->bad && plan->good.count == 0;
        side->rows[side->count++] = point;
    }
}

static uint32_t fewest_to_agree(const Plan *plan, Verdict tone)
{
    const Explanation *explanation = plan->explanation;
    if (tone != FAULT || explanation->prediction.sentiment != POSITIVE)
        return 2;
    return MAX(FEWEST_COMPLAINTS,
               (uint32_t)(LEAST_COMPLAINT_SHARE * explanation->reviews[OWNER_ITEM]));
}

static void offer_traits(Plan *plan, Verdict tone, size_t most)
{
    const Explanation *explanation = plan->explanation;
    for (size_t t = 0; t < explanation->trait_count; t++) {
        Point point = point_of_trait(&explanation->traits[t]);
        if (point.tone == tone && point.agree >= fewest_to_agree(plan, tone))
            offer(plan, point, most);
    }
}

static void offer_reasons(Plan *plan, const Reasons *reasons, Verdict tone, size_t most)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->item.tone == tone && !reason->relative && reason->item.feature) {
            Point point = point_of_reason(plan->explanation, reason);
            if (point.agree >= fewest_to_agree(plan, tone))
                offer(plan, point, most);
        }
}

/* It may repeat the top reason, which it then backs, but nothing else. */
static void offer_excerpt(Plan *plan, size_t most)
{
    const Explanation *explanation = plan->explanation;
    Point excerpt = {POINT_EXCERPT, explanation->excerpt, false, PRAISE, 1, NO_ASPECT};
    if (!excerpt.phrase || explanation->prediction.sentiment != POSITIVE ||
        explanation->change.time)
        return;
    bool backs = plan->good.count == 1 && plan->good.rows[0].reason && most > 1 &&
                 count_things(plan) < MOST_POINTS && !overlaps_any(&plan->bad, &excerpt) &&
                 !points_overlap(&plan->opening.point, &excerpt);
    if (backs)
        plan->good.rows[plan->good.count++] = excerpt;
    else
        offer(plan, excerpt, most);
}

/* The item's own phrases tell more than the aspects that all items share, which only fill a thin
 * sentence or an empty side. */
static void offer_side(Plan *plan, Verdict tone, size_t most)
{
    offer_traits(plan, tone, most);
    if (tone == PRAISE) {
        offer_excerpt(plan, most);
        offer_traits(plan, UNCLEAR, most);
    }
    most = count_things(plan) < 2 ? MIN(most, 2) : 1;
    offer_reasons(plan, &plan->explanation->reasons, tone, most);
    offer_reasons(plan, &plan->explanation->evidence, tone, most);
}

static void offer_stated_needs(Plan *plan, const Reasons *reasons)
{
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point = reason->link == LINK_STATED && reason->item.feature
                          ? point_of_reason(plan->explanation, reason)
                          : (Point){0};
        if (point.phrase && point.kind != POINT_LONE)
            offer(plan, point, MOST_POINTS);
    }
}

/* The weightiest that more than one person stands behind. */
static Point top_reason(const Explanation *explanation)
{
    const Reasons *reasons = &explanation->reasons;
    Point lone = {0};
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++) {
        Point point = reason->item.feature ? point_of_reason(explanation, reason) : (Point){0};
        if (point.phrase && point.kind != POINT_LONE)
            return point;
        lone = lone.phrase ? lone : point;
    }
    return lone;
}

static const ChoiceTerm *top_term(const ChoiceScore *choice)
{
    return choice && choice->count && choice->terms[0].contribution > 0 ? choice->terms : NULL;
}

Plan plan_sentence(const Explanation *explanation)
{
    const ChoiceTerm *top = top_term(explanation->choice);
    bool in_demand = top && (top->kind == TERM_POPULAR || top->kind == TERM_TRENDING);
    Plan plan = {explanation, in_demand ? top : NULL, choose_opening(explanation)};
    Point reason = top_reason(explanation);
    if (reason.phrase && reason.kind != POINT_LONE && (!top || top->kind == TERM_RATING))
        offer(&plan, reason, MOST_POINTS);
    offer_stated_needs(&plan, &explanation->reasons);
    offer_stated_needs(&plan, &explanation->evidence);

    /* The side of the prediction comes first, then one point of the other, then more of the first.
     */
    Verdict side = explanation->prediction.sentiment == POSITIVE ? PRAISE : FAULT;
    bool has_fault = plan.opening.point.tone == FAULT;
    offer_side(&plan, side, 1);
    offer_side(&plan, -side, has_fault ? 0 : 1);
    offer_side(&plan, side, MOST_POINTS);
    if (side == FAULT && !has_fault)
        offer_side(&plan, PRAISE, MOST_POINTS - 1);
    if (side == PRAISE && count_things(&plan) == 0 && reason.phrase && !in_demand)
        offer(&plan, reason, 1);
    return plan;
}

Plan plan_caption(const Explanation *strengths)
{
    Plan plan = {strengths};
    if (strengths->item_rating >= LEAST_CAPTION_RATING && !item_has_worsened(strengths)) {
        offer_traits(&plan, PRAISE, CAPTION_POINTS);
        offer_reasons(&plan, &strengths->evidence, PRAISE, CAPTION_POINTS);
    }
    return plan;
}

bool plan_shorten(Plan *plan)
{
    Points *leading = plan->bad_leads ? &plan->bad : &plan->good;
    Points *other = plan->bad_leads ? &plan->good : &plan->bad;
    Points *longer = leading->count > other->count ? leading : other;
    Points *shortened = longer->count > 1 ? longer : other->count ? other : leading;
    if (shortened->count > 0)
        shortened->count--;
    else if (plan->opening.kind)
        plan->opening = (Opening){0};
    else
        return false;
    return true;
}
