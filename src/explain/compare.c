#include "explain/compare.h"

#include "explain/evidence.h"
#include "explain/reasons.h"

#include <math.h>

typedef struct {
    const Profile *profile;
    const Attribution *attribution;
} ScoredItem;

static double lead_of(ScoredItem item, ScoredItem other, size_t aspect)
{
    return item.attribution->shares[aspect].contribution -
           other.attribution->shares[aspect].contribution;
}

/* The reviews must bear the lead out: the winner is praised, or the loser faulted. */
static bool wins(ScoredItem winner, ScoredItem loser, size_t aspect)
{
    Verdict won = claim_balance(profile_totals(winner.profile, aspect));
    Verdict lost = claim_balance(profile_totals(loser.profile, aspect));
    return lead_of(winner, loser, aspect) >= LEAST_CONTRIBUTION &&
           winner.attribution->shares[aspect].tone > loser.attribution->shares[aspect].tone &&
           won >= lost && (won == PRAISE || lost == FAULT);
}

static RankedAspects choose_differences(const Aspects *aspects, ScoredItem item, ScoredItem other)
{
    RankedAspects ranked = {0};
    for (size_t a = 0; a < aspects->count; a++)
        if (aspects->rows[a].citable && (wins(item, other, a) || wins(other, item, a)))
            ranked_aspects_offer(
                &ranked, (RankedAspect){(uint16_t)a, .strength = fabs(lead_of(item, other, a))},
                MOST_REASONS);
    return ranked;
}

static bool describe(const Explainer *explainer, const Profile *item, size_t aspect,
                     GStringChunk *strings, ItemEvidence *evidence, fire_error **err)
{
    return evidence_of_item(explainer, item, aspect, claim_balance(profile_totals(item, aspect)),
                            strings, evidence, err);
}

bool compare_items(const Explainer *explainer, const PairQuery *query, const PairQuery *rival,
                   Explanation *explanation, fire_error **err)
{
    g_autofree Attribution *ours = model_attribute(explainer->model, &query->pair);
    g_autofree Attribution *theirs = model_attribute(explainer->model, &rival->pair);
    ScoredItem item = {query->pair.item, ours}, other = {rival->pair.item, theirs};
    GStringChunk *strings = explanation->strings;
    Comparison *versus = &explanation->versus;
    *versus = (Comparison){keep_text(strings, rival->item), keep_text(strings, rival->item_name),
                           theirs->prediction, ours->prediction.score - theirs->prediction.score,
                           ours->item - theirs->item};
    versus->rest = versus->difference - versus->overall;

    RankedAspects chosen = choose_differences(explainer->aspects, item, other);
    for (size_t c = 0; c < chosen.count; c++) {
        Reason reason = reason_about(explainer, &query->pair, chosen.rows[c].aspect, strings);
        reason.weighs = true;
        reason.contribution = lead_of(item, other, reason.aspect);
        if (!describe(explainer, item.profile, reason.aspect, strings, &reason.item, err) ||
            !describe(explainer, other.profile, reason.aspect, strings, &reason.other, err))
            return false;
        versus->rest -= reason.contribution;
        versus->reasons.rows[versus->reasons.count++] = reason;
    }
    return true;
}
