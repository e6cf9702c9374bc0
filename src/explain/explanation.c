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
    for (size_t t = 0; t < LEADING_TERMS; t++)
        traits_free(explanation->past_traits[t]);
    json_decref(explanation->needs);
    choice_score_free(explanation->choice);
    choice_score_free(explanation->versus.lead);
    g_free(explanation->what_if.changes);
    g_string_chunk_free(explanation->strings);
    g_free(explanation);
}

static void write_heading(JsonWriter *json, const Reason *reason)
{
    json_write_count(json, "aspect", reason->aspect);
    json_write_text(json, "name", reason->name);
    json_write_text(json, "need", reason->need);
    json_write_text(json, "link", link_name(reason->link));
}

json_t *reason_heading(const Reason *reason)
{
    JsonWriter json = {0};
    json_begin_object(&json, NULL);
    write_heading(&json, reason);
    return json.value;
}

static void write_reason(JsonWriter *json, const Reason *reason)
{
    write_heading(json, reason);
    json_write_text(json, "feature", reason->item.feature);
    json_write_text(json, "tone", verdict_name(reason->item.tone));

    json_begin_object(json, "user");
    json_write_count(json, "mentions", reason->user.mentions);
    json_write_text(json, "quote", reason->user.quote);
    json_end_object(json);

    json_begin_object(json, "item");
    json_write_count(json, "praise", reason->item.praise);
    json_write_count(json, "complaints", reason->item.complaints);
    json_write_text(json, "quote", reason->item.quote);
    json_end_object(json);

    if (reason->supposed)
        json_write_flag(json, "supposed", true);
    if (reason->weighs) {
        json_write_real(json, "contribution", reason->contribution);
        json_write_flag(json, "relative", reason->relative);
    }
}

typedef void ReasonWriter(JsonWriter *json, const Reason *reason);

static void write_reasons(JsonWriter *json, const char *key, const Reasons *reasons,
                          ReasonWriter *write_members)
{
    json_begin_array(json, key);
    for (size_t r = 0; r < reasons->count; r++) {
        json_begin_object(json, NULL);
        write_members(json, &reasons->rows[r]);
        json_end_object(json);
    }
    json_end_array(json);
}

static void write_side(JsonWriter *json, const char *key, const ItemEvidence *side)
{
    json_begin_object(json, key);
    json_write_text(json, "feature", side->feature);
    json_write_text(json, "quote", side->quote);
    json_write_text(json, "tone", verdict_name(side->tone));
    json_write_count(json, "praise", side->praise);
    json_write_count(json, "complaints", side->complaints);
    json_end_object(json);
}

static void write_compared_reason(JsonWriter *json, const Reason *reason)
{
    write_heading(json, reason);
    json_write_real(json, "contribution", reason->contribution);
    write_side(json, "item", &reason->item);
    write_side(json, "other", &reason->other);
}

static void write_choice(JsonWriter *json, const ChoiceScore *choice)
{
    json_begin_object(json, "choice");
    json_write_real(json, "score", choice->score);
    choice_score_write_parts(json, choice);
    json_end_object(json);
}

static void write_lead(JsonWriter *json, const ChoiceScore *lead, const ChoiceScore *own)
{
    json_begin_object(json, "choice");
    json_write_real(json, "score", own->score - lead->score);
    json_write_real(json, "difference", lead->score);
    choice_score_write_parts(json, lead);
    json_end_object(json);
}

static void write_comparison(JsonWriter *json, const Comparison *versus, const ChoiceScore *own)
{
    json_begin_object(json, "versus");
    json_write_text(json, "item", versus->item);
    json_write_text(json, "item_name", versus->item_name);
    json_write_real(json, "score", versus->prediction.score);
    json_write_text(json, "sentiment", sentiment_name(versus->prediction.sentiment));
    json_write_real(json, "difference", versus->difference);
    json_write_real(json, "overall", versus->overall);
    json_write_real(json, "rest", versus->rest);
    write_reasons(json, "reasons", &versus->reasons, write_compared_reason);
    if (versus->lead && own)
        write_lead(json, versus->lead, own);
    json_write_text(json, "text", versus->text);
    json_end_object(json);
}

static void write_change(JsonWriter *json, const Change *change)
{
    json_begin_object(json, NULL);
    json_write_count(json, "aspect", change->aspect);
    json_write_text(json, "name", change->name);
    json_write_real(json, "tone", change->tone);
    json_write_real(json, "from", change->from);
    json_end_object(json);
}

static void write_what_if(JsonWriter *json, const WhatIf *what_if, double score)
{
    json_begin_object(json, "what_if");
    json_write_real(json, "before", what_if->before);
    json_write_real(json, "change", score - what_if->before);
    json_begin_array(json, "changes");
    for (size_t c = 0; c < what_if->count; c++)
        write_change(json, &what_if->changes[c]);
    json_end_array(json);
    json_end_object(json);
}

static void write_prediction(JsonWriter *json, const Prediction *prediction)
{
    json_write_text(json, "sentiment", sentiment_name(prediction->sentiment));
    json_begin_object(json, "probabilities");
    for (Sentiment s = NEGATIVE; s <= POSITIVE; s++)
        json_write_real(json, sentiment_name(s), prediction->probabilities[s]);
    json_end_object(json);
    json_write_real(json, "score", prediction->score);
}

static void write_score_parts(JsonWriter *json, const Explanation *e)
{
    static const char *const bases[] = {"overall", "item", "personal"};
    json_write_real(json, "baseline", e->baseline);
    json_begin_object(json, "overall");
    json_write_real(json, "user", e->overall[OWNER_USER]);
    json_write_real(json, "item", e->overall[OWNER_ITEM]);
    json_end_object(json);
    json_write_real(json, "rest", e->rest);
    write_reasons(json, "reasons", &e->reasons, write_reason);
    write_reasons(json, "evidence", &e->evidence, write_reason);
    json_write_text(json, "basis", bases[e->basis]);
}

static void write_trait(JsonWriter *json, const Trait *trait)
{
    json_begin_object(json, NULL);
    json_write_text(json, "trait", trait->text);
    json_write_count(json, "reviews", trait->reviews);
    json_write_text(json, "tone", trait_tone_name(trait->tone));
    json_write_text(json, "quote", trait->quote);
    json_end_object(json);
}

void traits_write(JsonWriter *json, const char *key, const Traits *traits)
{
    json_begin_array(json, key);
    for (size_t t = 0; t < traits->count; t++)
        write_trait(json, &traits->rows[t]);
    json_end_array(json);
}

static void write_knowledge(JsonWriter *json, const Explanation *e)
{
    json_begin_object(json, "known");
    json_write_flag(json, "user", e->known[OWNER_USER]);
    json_write_flag(json, "item", e->known[OWNER_ITEM]);
    if (e->unrated)
        json_write_flag(json, "ratings", false);
    json_end_object(json);

    json_begin_object(json, "reviews");
    json_write_count(json, "user", e->reviews[OWNER_USER]);
    json_write_count(json, "item", e->reviews[OWNER_ITEM]);
    json_end_object(json);
    json_write_real(json, "item_rating", e->item_rating);
    json_write_text(json, "method", e->method->name);
}

static void write_answer(JsonWriter *json, const Explanation *e)
{
    if (e->needs)
        json_write_value(json, "needs", e->needs);
    if (e->what_if.count)
        write_what_if(json, &e->what_if, e->prediction.score);
    json_write_text(json, "text", e->text);
    json_write_text(json, "writer", e->writer);
    if (e->versus.item)
        write_comparison(json, &e->versus, e->choice);
    if (e->language)
        json_write_text(json, "language", e->language);
}

void explanation_write(JsonWriter *json, const Explanation *e)
{
    json_begin_object(json, NULL);
    json_write_text(json, "user", e->user);
    json_write_text(json, "item", e->item);
    json_write_text(json, "item_name", e->item_name);
    if (e->rank)
        json_write_count(json, "rank", e->rank);
    if (e->choice)
        write_choice(json, e->choice);
    write_prediction(json, &e->prediction);
    write_score_parts(json, e);
    json_write_text(json, "caption", e->caption);
    traits_write(json, "traits", e->traits);
    write_knowledge(json, e);
    write_answer(json, e);
    json_end_object(json);
}

json_t *explanation_to_json(const Explanation *explanation)
{
    JsonWriter json = {0};
    explanation_write(&json, explanation);
    return json.value;
}
