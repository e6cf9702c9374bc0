#include "explain/claims.h"

#include <math.h>

enum { FORECAST_PRIOR = 2 }; /* In votes. */
static const double PROBABLY = 2.0 / 3;

/* Two to one, and a lead of a standard error: 1 to 0 and 3 to 1 pass, but 2 to 1 does not. */
static bool clearly_outnumbers(double more, double fewer)
{
    return more > 0 && more >= 2 * fewer && more - fewer >= sqrt(more + fewer);
}

Verdict claim_balance(const AspectTotals *item)
{
    if (clearly_outnumbers(item->praise, item->complaints))
        return PRAISE;
    return clearly_outnumbers(item->complaints, item->praise) ? FAULT : UNCLEAR;
}

/* One complaint about what nearly everyone praises is more likely a mishap than a trait. */
Verdict claim_forecast(const AspectTotals *item, AspectStats stats)
{
    double praise = (item->praise + FORECAST_PRIOR * stats.praise) /
                    ((double)item->praise + item->complaints + FORECAST_PRIOR);
    Verdict verdict = claim_balance(item);
    return (verdict == PRAISE ? praise : 1 - praise) >= PROBABLY ? verdict : UNCLEAR;
}

bool claim_rests_on_one_complaint(const AspectTotals *item)
{
    return item->complaints == 1 && claim_balance(item) != PRAISE;
}

/* Where all complain there is no covariance, and where half do, the mean hides the gap. */
bool claim_costs_nothing(const Profile *item, const AspectTotals *totals)
{
    if (totals->complaints == 0)
        return false;
    double gap = item->rating_sum / item->reviews - totals->rating_sum / (double)totals->mentions;
    return gap < LEAST_COST && totals->tone_covariance / totals->mentions < LEAST_COST / 2;
}

const char *verdict_name(Verdict verdict)
{
    if (verdict == UNCLEAR)
        return NULL;
    return verdict == PRAISE ? "praise" : "fault";
}

/* "Clearly more than others" is half as often again, by two standard errors of a count. */
Link claim_link(const Model *model, const Pair *pair, size_t aspect)
{
    if (assumption_about(pair, aspect, ASSUME_STATED))
        return LINK_STATED;
    double raised = profile_totals(pair->user, aspect)->mentions;
    if (raised < 2)
        return raised ? LINK_ONCE : LINK_NONE;

    double usual = (double)profile_votes(pair->user) * model_aspect_stats(model, aspect).share;
    bool strong = raised >= 3 && raised >= 1.5 * usual && raised - usual >= 2 * sqrt(usual);
    return strong ? LINK_STRONG : LINK_REPEATED;
}

const char *link_name(Link link)
{
    return (const char *[]){NULL, "once", "repeated", "strong", "stated"}[link];
}

const Assumption *assumption_about(const Pair *pair, size_t aspect, AssumptionKind kind)
{
    for (size_t i = pair->assumption_count; i-- > 0;)
        if (pair->assumptions[i].aspect == aspect && pair->assumptions[i].kind == kind)
            return &pair->assumptions[i];
    return NULL;
}
