#include "explain/compare.h"

#include "explain/evidence.h"
#include "explain/reasons.h"
#include "write/grammar.h"

#include <math.h>

typedef struct {
    const Profile *profile;
    const Attribution *attribution;
} Rival;

static double lead_of(Rival item, Rival other, size_t aspect)
{
    return item.attribution->shares[aspect].contribution -
           other.attribution->shares[aspect].contribution;
}

/* The reviews must bear the lead out: the winner is praised, or the loser faulted. */
static bool wins(Rival winner, Rival loser, size_t aspect)
{
    Verdict won = claim_balance(profile_totals(winner.profile, aspect));
    Verdict lost = claim_balance(profile_totals(loser.profile, aspect));
    return lead_of(winner, loser, aspect) >= LEAST_CONTRIBUTION &&
           winner.attribution->shares[aspect].tone > loser.attribution->shares[aspect].tone &&
           won >= lost && (won == PRAISE || lost == FAULT);
}

static RankedAspects choose_differences(const Aspects *aspects, Rival item, Rival other)
{
    RankedAspects choices = {0};
    for (size_t a = 0; a < aspects->count; a++)
        if (aspects->rows[a].citable && (wins(item, other, a) || wins(other, item, a)))
            choices_offer(&choices,
                          (RankedAspect){(uint16_t)a, .strength = fabs(lead_of(item, other, a))},
                          MOST_REASONS);
    return choices;
}

static json_t *side_to_json(const Explainer *explainer, Rival rival, size_t aspect,
                            fire_error **err)
{
    const AspectTotals *totals = profile_totals(rival.profile, aspect);
    Verdict verdict = claim_balance(totals);
    json_t *side = evidence_of_item(explainer, rival.profile, aspect, verdict, err);
    if (side)
        json_object_update_new(side, json_pack("{ss? si si}", "tone", verdict_name(verdict),
                                               "praise", (int)totals->praise, "complaints",
                                               (int)totals->complaints));
    return side;
}

static json_t *differences_to_json(const Explainer *explainer, const Pair *pair, Rival item,
                                   Rival other, fire_error **err)
{
    RankedAspects choices = choose_differences(explainer->aspects, item, other);
    g_autoptr(json_t) array = json_array();
    for (size_t c = 0; c < choices.count; c++) {
        size_t aspect = choices.rows[c].aspect;
        g_autoptr(json_t) ours = side_to_json(explainer, item, aspect, err);
        g_autoptr(json_t) theirs = side_to_json(explainer, other, aspect, err);
        if (!ours || !theirs)
            return NULL;
        json_t *reason = evidence_heading(explainer, pair, aspect);
        json_object_update_new(reason,
                               json_pack("{sf sO sO}", "contribution", lead_of(item, other, aspect),
                                         "item", ours, "other", theirs));
        json_array_append_new(array, reason);
    }
    return g_steal_pointer(&array);
}

bool compare_items(const Explainer *explainer, const PairQuery *question, const PairQuery *other,
                   json_t *explanation, fire_error **err)
{
    g_autofree Attribution *ours = model_attribute(explainer->model, &question->pair);
    g_autofree Attribution *theirs = model_attribute(explainer->model, &other->pair);
    json_t *reasons =
        differences_to_json(explainer, &question->pair, (Rival){question->pair.item, ours},
                            (Rival){other->pair.item, theirs}, err);
    if (!reasons)
        return false;

    double difference = ours->prediction.score - theirs->prediction.score;
    double overall = ours->item - theirs->item;
    double rest = difference - overall;
    for (size_t r = 0; r < json_array_size(reasons); r++)
        rest -= json_number_at(json_array_get(reasons, r), "contribution");

    json_t *versus = json_pack("{ss ss? sf ss sf sf sf so}", "item", other->item, "item_name",
                               other->item_name, "score", theirs->prediction.score, "sentiment",
                               sentiment_name(theirs->prediction.sentiment), "difference",
                               difference, "overall", overall, "rest", rest, "reasons", reasons);
    json_object_set_new(explanation, "versus", versus);
    g_autofree char *text = grammar_compare(explanation);
    json_object_set_new(versus, "text", json_string(text));
    return true;
}
