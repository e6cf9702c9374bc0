#include "explain/explanation.h"

Explanation *explanation_new(void)
{
    Explanation *explanation = g_new0(Explanation, 1);
    explanation->strings = g_string_chunk_new(512);
    return explanation;
}

void explanation_free(Explanation *explanation)
{
    if (!explanation)
        return;
    json_decref(explanation->needs);
    choice_score_free(explanation->choice);
    choice_score_free(explanation->versus.lead);
    g_free(explanation->what_if.changes);
    g_string_chunk_free(explanation->strings);
    g_free(explanation);
}

json_t *reason_heading(const Reason *reason)
{
    return json_pack("{si ss ss? ss?}", "aspect", reason->aspect, "name", reason->name, "need",
                     reason->need, "link", link_name(reason->link));
}

static json_t *reason_to_json(const Reason *reason)
{
    const ItemEvidence *item = &reason->item;
    json_t *json = reason_heading(reason);
    json_object_update_new(
        json, json_pack("{ss? ss? s{si ss?} s{si si ss?} so* so*}", "feature", item->feature,
                        "tone", verdict_name(item->tone), "user", "mentions",
                        (int)reason->user.mentions, "quote", reason->user.quote, "item", "praise",
                        (int)item->praise, "complaints", (int)item->complaints, "quote",
                        item->quote, "supposed", reason->supposed ? json_true() : NULL,
                        "contribution", reason->weighs ? json_real(reason->contribution) : NULL));
    if (reason->weighs)
        json_object_set_new(json, "relative", json_boolean(reason->relative));
    return json;
}

static json_t *reasons_to_json(const Reasons *reasons)
{
    json_t *array = json_array();
    for (size_t r = 0; r < reasons->count; r++)
        json_array_append_new(array, reason_to_json(&reasons->rows[r]));
    return array;
}

static json_t *side_to_json(const ItemEvidence *side)
{
    return json_pack("{ss ss? ss? si si}", "feature", side->feature, "quote", side->quote, "tone",
                     verdict_name(side->tone), "praise", (int)side->praise, "complaints",
                     (int)side->complaints);
}

static json_t *lead_to_json(const ChoiceScore *lead, const ChoiceScore *own)
{
    return json_pack("{sf sf sf so}", "score", own->score - lead->score, "difference", lead->score,
                     "rest", lead->rest, "terms", choice_terms_to_json(lead));
}

static json_t *comparison_to_json(const Comparison *versus, const ChoiceScore *own)
{
    json_t *reasons = json_array();
    for (const Reason *r = versus->reasons.rows; r < versus->reasons.rows + versus->reasons.count;
         r++) {
        json_t *json = reason_heading(r);
        json_object_update_new(json,
                               json_pack("{sf so so}", "contribution", r->contribution, "item",
                                         side_to_json(&r->item), "other", side_to_json(&r->other)));
        json_array_append_new(reasons, json);
    }
    return json_pack("{ss ss? sf ss sf sf sf so so* ss}", "item", versus->item, "item_name",
                     versus->item_name, "score", versus->prediction.score, "sentiment",
                     sentiment_name(versus->prediction.sentiment), "difference", versus->difference,
                     "overall", versus->overall, "rest", versus->rest, "reasons", reasons, "choice",
                     versus->lead ? lead_to_json(versus->lead, own) : NULL, "text", versus->text);
}

/* json_real gives NULL for NaN, which "o?" packs as null. */
static json_t *what_if_to_json(const WhatIf *what_if, double score)
{
    json_t *changes = json_array();
    for (const Change *c = what_if->changes; c < what_if->changes + what_if->count; c++)
        json_array_append_new(changes,
                              json_pack("{si ss so? so?}", "aspect", c->aspect, "name", c->name,
                                        "tone", json_real(c->tone), "from", json_real(c->from)));
    return json_pack("{sf sf so}", "before", what_if->before, "change", score - what_if->before,
                     "changes", changes);
}

static json_t *score_to_json(const Explanation *e)
{
    static const char *const bases[] = {"overall", "item", "personal"};
    const double *p = e->prediction.probabilities;
    return json_pack("{ss s{sf sf sf} sf sf s{sf sf} sf so so ss}", "sentiment",
                     sentiment_name(e->prediction.sentiment), "probabilities", "negative",
                     p[NEGATIVE], "neutral", p[NEUTRAL], "positive", p[POSITIVE], "score",
                     e->prediction.score, "baseline", e->baseline, "overall", "user",
                     e->overall[OWNER_USER], "item", e->overall[OWNER_ITEM], "rest", e->rest,
                     "reasons", reasons_to_json(&e->reasons), "evidence",
                     reasons_to_json(&e->evidence), "basis", bases[e->basis]);
}

static json_t *knowledge_to_json(const Explanation *e)
{
    return json_pack("{s{sb sb so*} s{si si} so? ss}", "known", "user", e->known[OWNER_USER],
                     "item", e->known[OWNER_ITEM], "ratings", e->unrated ? json_false() : NULL,
                     "reviews", "user", (int)e->reviews[OWNER_USER], "item",
                     (int)e->reviews[OWNER_ITEM], "item_rating", json_real(e->item_rating),
                     "method", e->method->name);
}

static json_t *item_to_json(const Explanation *e)
{
    json_t *traits = json_array();
    for (size_t t = 0; t < e->trait_count; t++)
        json_array_append_new(traits, trait_to_json(&e->traits[t]));
    return json_pack("{ss? so}", "caption", e->caption, "traits", traits);
}

json_t *explanation_to_json(const Explanation *e)
{
    json_t *json =
        json_pack("{ss? ss ss?}", "user", e->user, "item", e->item, "item_name", e->item_name);
    if (e->rank)
        json_object_set_new(json, "rank", json_integer((json_int_t)e->rank));
    if (e->choice)
        json_object_set_new(json, "choice", choice_score_to_json(e->choice));
    json_object_update_new(json, score_to_json(e));
    json_object_update_new(json, item_to_json(e));
    json_object_update_new(json, knowledge_to_json(e));
    json_object_update_new(
        json, json_pack("{sO* so* ss ss so* ss*}", "needs", e->needs, "what_if",
                        e->what_if.count ? what_if_to_json(&e->what_if, e->prediction.score) : NULL,
                        "text", e->text, "writer", e->writer, "versus",
                        e->versus.item ? comparison_to_json(&e->versus, e->choice) : NULL,
                        "language", e->language));
    return json;
}
