#include "explain/reasons.h"

#include <math.h>

/* A relative tone nearer to 0 than this has no clear sign. */
static const double LEAST_TONE = 0.02;

/* In stars. So large a contribution is cited even if the reviews do not plainly bear it out. */
static const double LARGE_CONTRIBUTION = 0.05;

void ranked_aspects_offer(RankedAspects *ranked, RankedAspect candidate, size_t most)
{
    size_t at = ranked->count;
    ranked->count = MIN(ranked->count + 1, most);
    for (; at > 0 && ranked->rows[at - 1].strength < candidate.strength; at--)
        if (at < most)
            ranked->rows[at] = ranked->rows[at - 1];
    if (at < most)
        ranked->rows[at] = candidate;
}

static bool may_cite(const Aspects *aspects, const Pair *pair, size_t aspect)
{
    return aspects->rows[aspect].citable && !assumption_about(pair, aspect, ASSUME_MUTED);
}

typedef enum {
    UNSUPPORTED,
    SUPPORTED_IN_COMPARISON, /* The item's reviews are better, or worse, than other items'. */
    SUPPORTED,               /* They also plainly say so, and the next would probably agree. */
} Support;

static Verdict verdict_of_share(Contribution share)
{
    return share.contribution > 0 ? PRAISE : FAULT;
}

static Support support_of(const Model *model, const Pair *pair, size_t aspect, Contribution share)
{
    const AspectTotals *totals = profile_totals(pair->item, aspect);
    Verdict verdict = verdict_of_share(share);
    if (fabs(share.contribution) < LEAST_CONTRIBUTION || verdict * share.tone <= 0)
        return UNSUPPORTED;
    if (assumption_about(pair, aspect, ASSUME_TONE))
        return SUPPORTED;
    if (verdict == FAULT && claim_rests_on_one_complaint(totals))
        return UNSUPPORTED;
    bool plain = verdict * share.tone >= LEAST_TONE &&
                 claim_forecast(totals, model_aspect_stats(model, aspect)) == verdict;
    return plain ? SUPPORTED : SUPPORTED_IN_COMPARISON;
}

/* Of a small contribution: the reviewers are divided, or none of them is on its side. */
static bool is_likely_chance(const AspectTotals *totals, Verdict verdict)
{
    return !claim_balance(totals) || (verdict == PRAISE ? totals->praise : totals->complaints) == 0;
}

/* The paper's method has no tones to hold its five largest contributions to. */
static RankedAspects choose_largest(const Aspects *aspects, const Pair *pair,
                                    const Attribution *attribution)
{
    RankedAspects reasons = {0};
    for (size_t a = 0; a < attribution->count; a++)
        if (attribution->shares[a].eligible && may_cite(aspects, pair, a))
            ranked_aspects_offer(&reasons,
                                 (RankedAspect){(uint16_t)a,
                                                claim_balance(profile_totals(pair->item, a)),
                                                fabs(attribution->shares[a].contribution)},
                                 MOST_REASONS);
    return reasons;
}

RankedAspects choose_reasons(const Model *model, const Aspects *aspects, const Pair *pair,
                             const Attribution *attribution)
{
    if (!model_capabilities(model)->has_tones)
        return choose_largest(aspects, pair, attribution);

    RankedAspects reasons = {0};
    RankedAspect largest = {0};
    for (size_t a = 0; a < attribution->count; a++) {
        Contribution share = attribution->shares[a];
        Support support = share.eligible && may_cite(aspects, pair, a)
                              ? support_of(model, pair, a, share)
                              : UNSUPPORTED;
        RankedAspect candidate = {(uint16_t)a, verdict_of_share(share), fabs(share.contribution)};
        if (support && candidate.strength > largest.strength)
            largest = candidate;
        if (support == SUPPORTED || (support && candidate.strength >= LARGE_CONTRIBUTION))
            ranked_aspects_offer(&reasons, candidate, MOST_REASONS);
    }
    if (largest.strength <= reasons.rows[0].strength)
        return reasons;

    /* The largest cause is small and not plain. It is never hidden behind smaller ones, so if it
     * is likely to be chance, there is no reason to give. */
    if (is_likely_chance(profile_totals(pair->item, largest.aspect), largest.verdict))
        return (RankedAspects){0};
    ranked_aspects_offer(&reasons, largest, MOST_REASONS);
    return reasons;
}

static bool is_chosen(const RankedAspects *ranked, size_t aspect)
{
    for (size_t c = 0; c < ranked->count; c++)
        if (ranked->rows[c].aspect == aspect)
            return true;
    return false;
}

/* Evidence */

/* An explanation with fewer reasons than this is thin, and evidence brings it up to FULL. */
enum { THIN_BELOW = 2, FULL = 3 };

/* Evidence on the side of the prediction counts this much more, where no reason takes that side. */
static const double MISSING_SIDE_WEIGHT = 2;

typedef struct {
    const Model *model;
    const Aspects *aspects;
    const Pair *pair;
    const Attribution *attribution;
    const RankedAspects *reasons;
    Verdict missing_side;
} EvidenceSearch;

typedef enum {
    NO_EVIDENCE,
    ANSWERS_A_NEED,  /* The user asked about it. */
    ADDS_TO_REASONS, /* The explanation is thin, or lacks this side. */
    LONE_VOICE,      /* The same, but it is one reviewer's praise of what most people fault. */
} EvidenceKind;

static Verdict missing_side(Sentiment sentiment, const RankedAspects *reasons)
{
    Verdict wanted = (Verdict)((int)sentiment - NEUTRAL);
    for (size_t r = 0; r < reasons->count; r++)
        if (reasons->rows[r].verdict == wanted)
            return UNCLEAR;
    return wanted;
}

static EvidenceKind kind_of(const EvidenceSearch *search, size_t aspect)
{
    const AspectTotals *totals = profile_totals(search->pair->item, aspect);
    Verdict verdict = claim_balance(totals);
    if (!verdict || claim_rests_on_one_complaint(totals) ||
        !may_cite(search->aspects, search->pair, aspect) || is_chosen(search->reasons, aspect) ||
        assumption_about(search->pair, aspect, ASSUME_TONE))
        return NO_EVIDENCE;
    if (assumption_about(search->pair, aspect, ASSUME_STATED))
        return ANSWERS_A_NEED;
    if (search->reasons->count >= THIN_BELOW && verdict != search->missing_side)
        return NO_EVIDENCE;
    bool lone = totals->praise + totals->complaints == 1 &&
                !claim_forecast(totals, model_aspect_stats(search->model, aspect));
    return lone ? LONE_VOICE : ADDS_TO_REASONS;
}

/* What reviews say is telling if many agree on it, and if it sets the item apart. */
static double tellingness(const AspectTotals *totals, double relative_tone)
{
    double lead = fabs((double)totals->praise - totals->complaints);
    double agreement = lead / sqrt((double)totals->praise + totals->complaints);
    return agreement * exp(2 * claim_balance(totals) * relative_tone);
}

static RankedAspect weigh_evidence(const EvidenceSearch *search, size_t aspect)
{
    const AspectTotals *totals = profile_totals(search->pair->item, aspect);
    Verdict verdict = claim_balance(totals);
    double care = 1 + 0.25 * claim_link(search->model, search->pair, aspect);
    double side = verdict == search->missing_side ? MISSING_SIDE_WEIGHT : 1;
    double tone = search->attribution->shares[aspect].tone;
    return (RankedAspect){(uint16_t)aspect, verdict, tellingness(totals, tone) * care * side};
}

/* Adds the most telling of one kind, until there are `wanted` in all. */
static void add_evidence(const EvidenceSearch *search, EvidenceKind kind, size_t wanted,
                         RankedAspects *evidence)
{
    RankedAspects best = {0};
    for (size_t a = 0; a < search->attribution->count && evidence->count < wanted; a++)
        if (kind_of(search, a) == kind)
            ranked_aspects_offer(&best, weigh_evidence(search, a), wanted - evidence->count);
    for (size_t b = 0; b < best.count; b++)
        evidence->rows[evidence->count++] = best.rows[b];
}

RankedAspects choose_evidence(const Model *model, const Aspects *aspects, const Pair *pair,
                              const Attribution *attribution, const RankedAspects *reasons)
{
    RankedAspects evidence = {0};
    if (!model_capabilities(model)->has_tones)
        return evidence;
    EvidenceSearch search = {model,   aspects,
                             pair,    attribution,
                             reasons, missing_side(attribution->prediction.sentiment, reasons)};
    add_evidence(&search, ANSWERS_A_NEED, MOST_REASONS, &evidence);
    add_evidence(&search, ADDS_TO_REASONS, reasons->count < THIN_BELOW ? FULL - reasons->count : 1,
                 &evidence);
    if (reasons->count == 0)
        add_evidence(&search, LONE_VOICE, 1, &evidence);
    return evidence;
}

RankedAspects choose_strengths(const Model *model, const Aspects *aspects, const Profile *item)
{
    RankedAspects strengths = {0};
    for (const AspectTotals *totals = item->totals; totals < item->totals + item->count; totals++) {
        size_t a = totals->aspect;
        if (aspects->rows[a].citable && totals->praise >= 2 &&
            claim_forecast(totals, model_aspect_stats(model, a)) == PRAISE)
            ranked_aspects_offer(&strengths,
                                 (RankedAspect){(uint16_t)a, PRAISE,
                                                tellingness(totals, model_tone(model, item, a))},
                                 MOST_STRENGTHS);
    }
    return strengths;
}
