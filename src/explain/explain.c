#include "explain/explain.h"

#include "explain/evidence.h"
#include "explain/reasons.h"
#include "write/grammar.h"

/* Real quotes do not speak for a supposed tone. */
static json_t *cited_to_json(const Explainer *explainer, const Pair *pair, RankedAspect choice,
                             fire_error **err)
{
    bool supposed = assumption_about(pair, choice.aspect, ASSUME_TONE) != NULL;
    g_autoptr(json_t) said = evidence_of_item(explainer, supposed ? NULL : pair->item,
                                              choice.aspect, choice.verdict, err);
    g_autoptr(json_t) user = evidence_of_user(explainer, pair->user, choice.aspect, err);
    if (!said || !user)
        return NULL;

    const AspectTotals *totals = profile_totals(pair->item, choice.aspect);
    bool has_feature = explainer->aspects->rows[choice.aspect].side != SIDE_NEED;
    json_t *cited = evidence_heading(explainer, pair, choice.aspect);
    json_object_update_new(cited,
                           json_pack("{ss? ss? sO s{si si sO}}", "feature",
                                     has_feature ? json_text_at(said, "feature") : NULL, "tone",
                                     verdict_name(choice.verdict), "user", user, "item", "praise",
                                     (int)totals->praise, "complaints", (int)totals->complaints,
                                     "quote", json_object_get(said, "quote")));
    if (supposed)
        json_object_set_new(cited, "supposed", json_true());
    return cited;
}

/* `shares` is NULL for evidence. */
static json_t *choices_to_json(const Explainer *explainer, const Pair *pair,
                               const RankedAspects *choices, const Contribution *shares,
                               fire_error **err)
{
    g_autoptr(json_t) array = json_array();
    for (const RankedAspect *choice = choices->rows; choice < choices->rows + choices->count;
         choice++) {
        json_t *cited = cited_to_json(explainer, pair, *choice, err);
        if (!cited)
            return NULL;
        if (shares)
            json_object_set_new(cited, "contribution",
                                json_real(shares[choice->aspect].contribution));
        json_array_append_new(array, cited);
    }
    return g_steal_pointer(&array);
}

static const char *basis_of(const Model *model, const Pair *pair, const Contribution *shares,
                            const RankedAspects *reasons)
{
    for (const RankedAspect *reason = reasons->rows; reason < reasons->rows + reasons->count;
         reason++)
        if (reason->verdict * shares[reason->aspect].personal >= LEAST_CONTRIBUTION &&
            claim_link(model, pair, reason->aspect))
            return "personal";
    return reasons->count ? "item" : "overall";
}

static double uncited(const Attribution *attribution, const RankedAspects *reasons)
{
    double rest = attribution->rest;
    for (size_t a = 0; a < attribution->count; a++)
        rest += attribution->shares[a].contribution;
    for (size_t r = 0; r < reasons->count; r++)
        rest -= attribution->shares[reasons->rows[r].aspect].contribution;
    return rest;
}

static json_t *prediction_to_json(const Attribution *attribution, const RankedAspects *reasons)
{
    const Prediction *prediction = &attribution->prediction;
    const double *p = prediction->probabilities;
    return json_pack(
        "{ss s{sf sf sf} sf sf s{sf sf} sf}", "sentiment", sentiment_name(prediction->sentiment),
        "probabilities", "negative", p[NEGATIVE], "neutral", p[NEUTRAL], "positive", p[POSITIVE],
        "score", prediction->score, "baseline", attribution->baseline, "overall", "user",
        attribution->user, "item", attribution->item, "rest", uncited(attribution, reasons));
}

static json_t *knowledge_to_json(const Model *model, const Pair *pair)
{
    const Profile *user = pair->user;
    const Profile *item = pair->item;
    return json_pack("{s{sb sb} s{si si} so ss}", "known", "user", user != NULL, "item",
                     item != NULL, "reviews", "user", user ? (int)user->reviews : 0, "item",
                     item ? (int)item->reviews : 0, "item_rating",
                     item ? json_real(item->rating_sum / MAX(item->reviews, 1)) : json_null(),
                     "method", model_capabilities(model)->name);
}

static json_t *change_to_json(const Explainer *explainer, const Pair *pair,
                              const Assumption *change)
{
    const AspectTotals *totals = profile_totals(pair->item, change->aspect);
    return json_pack("{si ss so so}", "aspect", change->aspect, "name",
                     explainer->aspects->rows[change->aspect].name, "tone",
                     change->kind == ASSUME_TONE ? json_real(change->tone) : json_null(), "from",
                     totals->mentions ? json_real(totals->tone_sum / (double)totals->mentions)
                                      : json_null());
}

/* Stated needs hold on both sides of the change. */
static void add_what_if(json_t *explanation, const Explainer *explainer, const Pair *pair)
{
    g_autofree Assumption *stated = g_new(Assumption, pair->assumption_count);
    Pair real = {pair->user, pair->item, stated};
    g_autoptr(json_t) changes = json_array();
    for (size_t i = 0; i < pair->assumption_count; i++)
        if (pair->assumptions[i].kind == ASSUME_STATED)
            stated[real.assumption_count++] = pair->assumptions[i];
        else
            json_array_append_new(changes, change_to_json(explainer, pair, &pair->assumptions[i]));
    if (json_array_size(changes) == 0)
        return;

    Prediction before;
    model_predict(explainer->model, &real, 1, &before);
    json_object_set_new(explanation, "what_if",
                        json_pack("{sf sf sO}", "before", before.score, "change",
                                  json_number_at(explanation, "score") - before.score, "changes",
                                  changes));
}

json_t *explain_pair(const Explainer *explainer, const PairQuery *question, fire_error **err)
{
    const Model *model = explainer->model;
    const Pair *pair = &question->pair;
    g_autofree Attribution *attribution = model_attribute(model, pair);
    RankedAspects reasons = choose_reasons(model, explainer->aspects, pair, attribution);
    RankedAspects evidence =
        choose_evidence(model, explainer->aspects, pair, attribution, &reasons);
    g_autoptr(json_t) cited = choices_to_json(explainer, pair, &reasons, attribution->shares, err);
    g_autoptr(json_t) added = choices_to_json(explainer, pair, &evidence, NULL, err);
    if (!cited || !added)
        return NULL;

    json_t *explanation = json_pack("{ss? ss ss?}", "user", question->user, "item", question->item,
                                    "item_name", question->item_name);
    json_object_update_new(explanation, prediction_to_json(attribution, &reasons));
    json_object_update_new(explanation,
                           json_pack("{sO sO ss}", "reasons", cited, "evidence", added, "basis",
                                     basis_of(model, pair, attribution->shares, &reasons)));
    json_object_update_new(explanation, knowledge_to_json(model, pair));
    if (question->needs)
        json_object_set(explanation, "needs", question->needs);
    add_what_if(explanation, explainer, pair);

    g_autofree char *text = grammar_explain(explanation);
    json_object_update_new(explanation, json_pack("{ss ss}", "text", text, "writer", "grammar"));
    return explanation;
}

bool explain_has_evidence(const Aspects *aspects, const Profile *item)
{
    for (size_t t = 0; item && t < item->count; t++)
        if (aspects->rows[item->totals[t].aspect].citable && claim_balance(&item->totals[t]))
            return true;
    return false;
}
