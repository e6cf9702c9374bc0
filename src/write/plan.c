/* Points are offered in the order of their importance. Each is taken if there is room on its side
 * and it overlaps none that was taken before. */
#include "write/plan.h"

#include "write/opening.h"

/* A drawback of an item that is likely to please is worth a buyer's time if this many people, and
 * this share of its reviews, name it. */
enum { FEWEST_COMPLAINTS = 3 };
static const double LEAST_COMPLAINT_SHARE = 0.08;

/* In stars. Below it, a caption's praise would mislead. */
static const double LEAST_CAPTION_RATING = 3;

static size_t count_things(const Plan *plan)
{
    return (plan->opening.kind != OPENING_NONE) + plan->good.count + plan->bad.count;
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
    Point *top = plan->good.count && plan->good.rows[0].reason ? plan->good.rows : NULL;
    if (!excerpt.phrase || explanation->prediction.sentiment != POSITIVE)
        return;
    if (top && top->kind == POINT_LONE && points_overlap(top, &excerpt)) {
        *top = excerpt;
        return;
    }
    bool backs = top && plan->good.count == 1 && most > 1 && count_things(plan) < MOST_POINTS &&
                 !overlaps_any(&plan->bad, &excerpt) &&
                 !points_overlap(&plan->opening.point, &excerpt);
    if (backs)
        plan->good.rows[plan->good.count++] = excerpt;
    else
        offer(plan, excerpt, most);
}

/* The item's own phrases tell more than the aspects that all items share. */
static void offer_side(Plan *plan, Verdict tone, size_t most)
{
    offer_traits(plan, tone, most);
    if (tone == PRAISE) {
        offer_excerpt(plan, most);
        offer_traits(plan, UNCLEAR, most);
    }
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

static void offer_top_reason(Plan *plan)
{
    const Reasons *reasons = &plan->explanation->reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (reason->item.feature) {
            Point point = point_of_reason(plan->explanation, reason);
            if (point.kind != POINT_LONE || (!plan->opening.kind && !plan->demand))
                offer(plan, point, MOST_POINTS);
            return;
        }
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
    if (!top || top->kind == TERM_RATING)
        offer_top_reason(&plan);
    offer_stated_needs(&plan, &explanation->reasons);
    offer_stated_needs(&plan, &explanation->evidence);

    /* The side of the prediction comes first, then one point of the other, then more of the first.
     */
    Verdict side = explanation->prediction.sentiment == POSITIVE ? PRAISE : FAULT;
    Verdict opening = plan.opening.point.tone;
    offer_side(&plan, side, 1);
    if (opening != FAULT)
        offer_side(&plan, -side, 1);
    offer_side(&plan, side, MOST_POINTS);
    if (side == FAULT && opening != FAULT)
        offer_side(&plan, PRAISE, MOST_POINTS - 1);
    return plan;
}

Plan plan_caption(const Explanation *strengths)
{
    Plan plan = {strengths};
    if (strengths->item_rating >= LEAST_CAPTION_RATING) {
        offer_traits(&plan, PRAISE, MOST_POINTS);
        offer_reasons(&plan, &strengths->evidence, PRAISE, MOST_POINTS - 1);
    }
    return plan;
}

bool plan_shorten(Plan *plan)
{
    bool positive = plan->explanation->prediction.sentiment == POSITIVE;
    Points *longer = plan->good.count > plan->bad.count ? &plan->good : &plan->bad;
    Points *opposed = positive ? &plan->bad : &plan->good;
    if (longer->count > 1)
        longer->count--;
    else if (opposed->count > 0 && count_things(plan) > 1)
        opposed->count--;
    else if (longer->count > 0)
        longer->count--;
    else if (plan->opening.kind)
        plan->opening = (Opening){0};
    else
        return false;
    return true;
}
