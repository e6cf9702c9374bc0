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
    traits_free(explanation->traits);
    json_decref(explanation->needs);
    choice_score_free(explanation->choice);
    choice_score_free(explanation->versus.lead);
    g_free(explanation->what_if.changes);
    g_string_chunk_free(explanation->strings);
    g_free(explanation);
}

json_t *reason_heading(const Reason *reason)
{
    json_t *json = json_object();
    json_put_count(json, "aspect", reason->aspect);
    json_put_text(json, "name", reason->name);
    json_put_text(json, "need", reason->need);
    json_put_text(json, "link", link_name(reason->link));
    return json;
}

static json_t *reason_to_json(const Reason *reason)
{
    json_t *json = reason_heading(reason);
    json_put_text(json, "feature", reason->item.feature);
    json_put_text(json, "tone", verdict_name(reason->item.tone));

    json_t *user = json_put_object(json, "user"), *item = json_put_object(json, "item");
    json_put_count(user, "mentions", reason->user.mentions);
    json_put_text(user, "quote", reason->user.quote);
    json_put_count(item, "praise", reason->item.praise);
    json_put_count(item, "complaints", reason->item.complaints);
    json_put_text(item, "quote", reason->item.quote);

    if (reason->supposed)
        json_put(json, "supposed", json_true());
    if (reason->weighs) {
        json_put_real(json, "contribution", reason->contribution);
        json_put(json, "relative", json_boolean(reason->relative));
    }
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
                     versus->lead && own ? lead_to_json(versus->lead, own) : NULL, "text",
                     versus->text);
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

static void put_score(json_t *json, const Explanation *e)
{
    static const char *const bases[] = {"overall", "item", "personal"};
    json_put_text(json, "sentiment", sentiment_name(e->prediction.sentiment));
    json_t *probabilities = json_put_object(json, "probabilities");
    for (Sentiment s = NEGATIVE; s <= POSITIVE; s++)
        json_put_real(probabilities, sentiment_name(s), e->prediction.probabilities[s]);

    json_put_real(json, "score", e->prediction.score);
    json_put_real(json, "baseline", e->baseline);
    json_t *overall = json_put_object(json, "overall");
    json_put_real(overall, "user", e->overall[OWNER_USER]);
    json_put_real(overall, "item", e->overall[OWNER_ITEM]);
    json_put_real(json, "rest", e->rest);
    json_put(json, "reasons", reasons_to_json(&e->reasons));
    json_put(json, "evidence", reasons_to_json(&e->evidence));
    json_put_text(json, "basis", bases[e->basis]);
}

static void put_item(json_t *json, const Explanation *e)
{
    json_put_text(json, "caption", e->caption);
    json_put(json, "traits", traits_to_json(e->traits));
}

static void put_knowledge(json_t *json, const Explanation *e)
{
    json_t *known = json_put_object(json, "known"), *reviews = json_put_object(json, "reviews");
    json_put(known, "user", json_boolean(e->known[OWNER_USER]));
    json_put(known, "item", json_boolean(e->known[OWNER_ITEM]));
    if (e->unrated)
        json_put(known, "ratings", json_false());
    json_put_count(reviews, "user", e->reviews[OWNER_USER]);
    json_put_count(reviews, "item", e->reviews[OWNER_ITEM]);
    json_put_real(json, "item_rating", e->item_rating);
    json_put_text(json, "method", e->method->name);
}

static void put_answer(json_t *json, const Explanation *e)
{
    if (e->needs)
        json_put(json, "needs", json_incref(e->needs));
    if (e->what_if.count)
        json_put(json, "what_if", what_if_to_json(&e->what_if, e->prediction.score));
    json_put_text(json, "text", e->text);
    json_put_text(json, "writer", e->writer);
    if (e->versus.item)
        json_put(json, "versus", comparison_to_json(&e->versus, e->choice));
    if (e->language)
        json_put_text(json, "language", e->language);
}

json_t *explanation_to_json(const Explanation *e)
{
    json_t *json = json_object();
    json_put_text(json, "user", e->user);
    json_put_text(json, "item", e->item);
    json_put_text(json, "item_name", e->item_name);
    if (e->rank)
        json_put_count(json, "rank", e->rank);
    if (e->choice)
        json_put(json, "choice", choice_score_to_json(e->choice));
    put_score(json, e);
    put_item(json, e);
    put_knowledge(json, e);
    put_answer(json, e);
    return json;
}
