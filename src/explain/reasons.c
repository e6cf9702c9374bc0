#include "explain/reasons.h"

#include <math.h>

enum { ENOUGH_REASONS = 2, ENOUGH_TO_SAY = 3 };

/* A relative tone nearer to 0 than this has no clear sign. */
static const double LEAST_TONE = 0.02;

void choices_offer(RankedAspects *choices, RankedAspect choice, size_t most)
{
    size_t at = choices->count;
    choices->count = MIN(choices->count + 1, most);
    for (; at > 0 && choices->rows[at - 1].strength < choice.strength; at--)
        if (at < most)
            choices->rows[at] = choices->rows[at - 1];
    if (at < most)
        choices->rows[at] = choice;
}

static bool may_cite(const Aspects *aspects, const Pair *pair, size_t aspect)
{
    return aspects->rows[aspect].citable && !assumption_about(pair, aspect, ASSUME_MUTED);
}

/* The contribution, the item's tone beside other items', and its own reviews must all agree. */
static Verdict supported_verdict(const Model *model, const Pair *pair, size_t aspect,
                                 Contribution share)
{
    Verdict verdict = share.contribution > 0 ? PRAISE : FAULT;
    if (fabs(share.contribution) < LEAST_CONTRIBUTION || verdict * share.tone < LEAST_TONE)
        return UNCLEAR;
    if (assumption_about(pair, aspect, ASSUME_TONE))
        return verdict;
    Verdict forecast =
        claim_forecast(profile_totals(pair->item, aspect), model_aspect_stats(model, aspect));
    return forecast == verdict ? verdict : UNCLEAR;
}

RankedAspects choose_reasons(const Model *model, const Aspects *aspects, const Pair *pair,
                             const Attribution *attribution)
{
    RankedAspects reasons = {0};
    bool linked = model_capabilities(model)->has_tones;
    for (size_t a = 0; a < attribution->count; a++) {
        Contribution share = attribution->shares[a];
        if (!share.eligible || !may_cite(aspects, pair, a))
            continue;
        Verdict verdict = linked ? supported_verdict(model, pair, a, share)
                                 : claim_balance(profile_totals(pair->item, a));
        if (verdict || !linked)
            choices_offer(&reasons, (RankedAspect){(uint16_t)a, verdict, fabs(share.contribution)},
                          MOST_REASONS);
    }
    return reasons;
}

static bool is_chosen(const RankedAspects *choices, size_t aspect)
{
    for (size_t c = 0; c < choices->count; c++)
        if (choices->rows[c].aspect == aspect)
            return true;
    return false;
}

/* The verdict that goes with the prediction, if no reason has it. */
static Verdict missing_verdict(Sentiment sentiment, const RankedAspects *reasons)
{
    Verdict wanted = (Verdict)((int)sentiment - NEUTRAL);
    for (size_t r = 0; r < reasons->count; r++)
        if (reasons->rows[r].verdict == wanted)
            return UNCLEAR;
    return wanted;
}

/* Evidence is telling if many agree on it, if it sets the item apart, and if the user cares. */
static double interest_of(const AspectTotals *totals, Verdict verdict, double tone, Link link)
{
    double lead = fabs((double)totals->praise - totals->complaints);
    double sureness = lead / sqrt((double)totals->praise + totals->complaints);
    return sureness * exp(2 * verdict * tone) * (1 + 0.25 * link);
}

/* One reviewer against what most people say of the aspect. */
static bool is_lone_voice(const Model *model, const AspectTotals *totals)
{
    return totals->praise + totals->complaints == 1 &&
           !claim_forecast(totals, model_aspect_stats(model, totals->aspect));
}

static void fill_up(RankedAspects *choices, const RankedAspects *from, size_t room)
{
    for (size_t f = 0; f < from->count && choices->count < room; f++)
        choices->rows[choices->count++] = from->rows[f];
}

RankedAspects choose_evidence(const Model *model, const Aspects *aspects, const Pair *pair,
                              const Attribution *attribution, const RankedAspects *reasons)
{
    Verdict missing = missing_verdict(attribution->prediction.sentiment, reasons);
    bool few = reasons->count < ENOUGH_REASONS;
    RankedAspects stated = {0}, others = {0}, lone = {0};
    for (size_t a = 0; a < attribution->count && model_capabilities(model)->has_tones; a++) {
        const AspectTotals *totals = profile_totals(pair->item, a);
        Verdict verdict = claim_balance(totals);
        if (!verdict || !may_cite(aspects, pair, a) || is_chosen(reasons, a) ||
            assumption_about(pair, a, ASSUME_TONE))
            continue;
        Link link = claim_link(model, pair, a);
        double interest = interest_of(totals, verdict, attribution->shares[a].tone, link);
        RankedAspect choice = {(uint16_t)a, verdict, verdict == missing ? 2 * interest : interest};
        if (link == LINK_STATED)
            choices_offer(&stated, choice, MOST_REASONS);
        else if (few || verdict == missing)
            choices_offer(is_lone_voice(model, totals) ? &lone : &others, choice, ENOUGH_TO_SAY);
    }
    fill_up(&stated, &others, few ? ENOUGH_TO_SAY - reasons->count : 1);
    fill_up(&stated, &lone, reasons->count ? 0 : 1);
    return stated;
}
