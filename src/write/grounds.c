#include "write/grounds.h"

#include "extract/mentions.h"

static Reason *add_point(Reasons *reasons, const Point *point)
{
    Reason *reason = &reasons->rows[reasons->count++];
    *reason = point->reason ? *point->reason : (Reason){point->aspect, point->phrase};
    reason->need = NULL;
    reason->item.tone = point->tone;
    reason->item.feature = point->phrase;
    reason->item.quote = point->quote;
    return reason;
}

static void add_points(Grounds *grounds, const Points *points)
{
    for (size_t p = 0; p < points->count && grounds->reasons.count < MOST_REASONS; p++)
        add_point(&grounds->reasons, &points->rows[p]);
}

static void add_opening(Grounds *grounds, const Opening *opening)
{
    Point point = opening->point;
    if (!point.phrase && opening->kind == OPENING_NEED)
        point = (Point){POINT_MENTIONED, opening->term->matched, .aspect = NO_ASPECT};
    if (opening->kind == OPENING_TOGETHER || opening->kind == OPENING_ALIKE)
        grounds->link = opening->term;
    if (!point.phrase)
        return;

    Reason *reason = add_point(&grounds->reasons, &point);
    if (opening->kind == OPENING_NEED) {
        reason->link = LINK_STATED;
        reason->need = opening->need ? opening->need : reason->name;
    } else if (opening->kind == OPENING_INTEREST) {
        reason->need = point.reason->need;
    }
}

Grounds grounds_of_plan(const SentencePlan *plan)
{
    Grounds grounds = {plan->explanation->prediction.sentiment,
                       plan->opening.kind != OPENING_NONE,
                       .demand = plan->demand,
                       .excerpt = plan->excerpt ? plan->excerpt->text : NULL,
                       .kind = plan->kind,
                       .town = plan->town};
    add_opening(&grounds, &plan->opening);
    add_points(&grounds, &plan->slots[plan->bad_leads ? SLOT_BAD : SLOT_GOOD]);
    add_points(&grounds, &plan->slots[plan->bad_leads ? SLOT_GOOD : SLOT_BAD]);
    for (Slot slot = SLOT_GOOD; slot-- > 0;)
        add_points(&grounds, &plan->slots[slot]);
    return grounds;
}
