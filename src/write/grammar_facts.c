#include "write/grammar_facts.h"

#include "write/grammar_points.h"

#include <math.h>

enum { LONGEST_TITLE = 48 };

static const double SURE = 0.75;            /* A probability. */
static const double NOTABLE_BIAS = 0.15;    /* Stars. */
static const double TOO_CLOSE = 0.02;       /* Stars. */
static const double WORTH_CONCEDING = 0.25; /* Of the top reason's contribution. */

/* A listing's title of twenty words would swamp the sentence. */
static const char *if_short(const char *title)
{
    return title && g_utf8_strlen(title, -1) <= LONGEST_TITLE ? title : NULL;
}

static json_t *facts_of_reader(const json_t *explanation)
{
    const char *sentiment = json_text_at(explanation, "sentiment");
    const json_t *stated = json_object_get(json_object_get(explanation, "needs"), "matched");
    bool known = json_flag_at(json_object_get(explanation, "known"), "user");

    json_t *facts = json_object();
    facts_set_flag(facts, sentiment, true);
    facts_set_flag(facts, "sure",
                   json_number_at(json_object_get(explanation, "probabilities"), sentiment) >=
                       SURE);
    facts_set_flag(facts, "you", known || json_array_size(stated) > 0);
    facts_set_text(facts, "title", if_short(json_text_at(explanation, "item_name")));
    return facts;
}

/* Predictions */

typedef struct {
    const char *supporting; /* The tone that speaks for the prediction. */
    const json_t *top;
    bool by_class; /* The paper's contributions are to a class, not to the rating. */
    Side pro, con;
    bool causal; /* Every point for the prediction is a reason for it. */
    const json_t *interest;
} Case;

static void hear(Case *argued, const json_t *reason)
{
    bool weighs = json_object_get(reason, "contribution");
    double contribution = json_number_at(reason, "contribution");
    double worth_conceding = WORTH_CONCEDING * fabs(json_number_at(argued->top, "contribution"));
    if (!json_text_at(reason, "tone")) {
        if (!argued->interest && reason_link_strength(reason) > 0 && contribution > 0)
            argued->interest = reason;
    } else if (json_text_is(reason, "tone", argued->supporting)) {
        side_add(&argued->pro, reason, reason == argued->top);
        argued->causal &= weighs && (!argued->by_class || contribution > 0);
    } else if (fabs(contribution) >= worth_conceding || reason_is_stated(reason)) {
        side_add(&argued->con, reason, reason == argued->top);
    }
}

static void set_case(json_t *facts, const json_t *explanation)
{
    const json_t *reasons = json_object_get(explanation, "reasons"), *reason;
    Case argued = {
        .supporting = json_flag_at(facts, "positive") ? "praise" : "fault",
        .top = json_array_get(reasons, 0),
        .by_class = json_text_is(explanation, "method", "paper"),
        .causal = true,
    };
    size_t r;
    json_array_foreach (reasons, r, reason)
        hear(&argued, reason);
    /* Evidence beside a reason would cost the sentence its "because", and is shown below it. */
    bool reasoned = argued.pro.count > 0;
    json_array_foreach (json_object_get(explanation, "evidence"), r, reason)
        if (!reasoned || reason_is_stated(reason))
            hear(&argued, reason);

    facts_set_sides(facts, &argued.pro, &argued.con);
    json_object_set_new(facts, "interest",
                        argued.interest ? point_of(argued.interest) : json_null());
    facts_set_flag(facts, "causal", argued.causal);
}

/* The ratings behind a prediction, where they point the same way as it does. */
static void set_background(json_t *facts, const json_t *explanation)
{
    double reviews = json_number_at(json_object_get(explanation, "reviews"), "item");
    double rating = json_number_at(explanation, "item_rating");
    double generosity = json_number_at(json_object_get(explanation, "overall"), "user");
    bool positive = json_flag_at(facts, "positive"), negative = json_flag_at(facts, "negative");

    facts_set_flag(facts, "unreviewed", reviews == 0);
    facts_set_flag(facts, "few-reviews", reviews < 3);
    facts_set_flag(facts, "one-review", reviews == 1);
    facts_set_number(facts, "count", "%.0f", reviews);
    facts_set_number(facts, "rating", "%.1f", rating);
    facts_set_flag(facts, "rating-agrees",
                   reviews > 0 && (positive   ? rating >= 3.75
                                   : negative ? rating <= 2.75
                                              : rating > 2.25 && rating < 3.75));
    facts_set_flag(facts, "generous", positive && generosity >= NOTABLE_BIAS);
    facts_set_flag(facts, "strict", !positive && generosity <= -NOTABLE_BIAS);
}

json_t *facts_of_prediction(const json_t *explanation)
{
    json_t *facts = facts_of_reader(explanation);
    set_case(facts, explanation);
    set_background(facts, explanation);
    return facts;
}

/* What if */

static const char *kind_of_change(const json_t *change)
{
    if (!json_is_number(json_object_get(change, "tone")))
        return "muted";
    double tone = json_number_at(change, "tone"), shift = tone - json_number_at(change, "from");
    if (fabs(tone) >= 0.9)
        return tone > 0 ? "glowing" : "scathing";
    if (json_is_number(json_object_get(change, "from")) && fabs(shift) >= 0.05)
        return shift > 0 ? "better" : "worse";
    return tone > 0.25 ? "good" : tone < -0.25 ? "poor" : "divided";
}

json_t *facts_of_what_if(const json_t *explanation)
{
    const json_t *what_if = json_object_get(explanation, "what_if");
    const json_t *changes = json_object_get(what_if, "changes");
    json_t *facts = facts_of_reader(explanation);
    const char *const places[] = {"first", "second"};
    size_t count = json_array_size(changes);
    for (size_t c = 0; count <= G_N_ELEMENTS(places) && c < count; c++) {
        const json_t *change = json_array_get(changes, c);
        json_object_set_new(facts, places[c],
                            json_pack("{sssb}", "name", json_text_at(change, "name"),
                                      kind_of_change(change), true));
    }

    facts_set_number(facts, "before", "%.2f", json_number_at(what_if, "before"));
    facts_set_number(facts, "after", "%.2f", json_number_at(explanation, "score"));
    if (!json_text_is(facts, "before", json_text_at(facts, "after")))
        facts_set_flag(facts, json_number_at(what_if, "change") > 0 ? "rises" : "falls", true);
    return facts;
}

/* Comparisons */

static const char *label_of(const json_t *item)
{
    const char *name = if_short(json_text_at(item, "item_name"));
    return name ? name : json_text_at(item, "item");
}

/* The weightiest aspect on which this item is ahead (`sign` is 1) or the other is (-1). */
static json_t *edge_of(const json_t *versus, double sign)
{
    size_t r;
    const json_t *reason;
    json_array_foreach (json_object_get(versus, "reasons"), r, reason) {
        if (sign * json_number_at(reason, "contribution") <= 0)
            continue;
        const json_t *ahead = json_object_get(reason, sign > 0 ? "item" : "other");
        const json_t *behind = json_object_get(reason, sign > 0 ? "other" : "item");
        json_t *edge = point_new(reason, ahead, ahead);
        json_object_set_new(edge, "behind", point_new(reason, behind, behind));
        return edge;
    }
    return json_null();
}

json_t *facts_of_comparison(const json_t *explanation)
{
    const json_t *versus = json_object_get(explanation, "versus");
    double difference = json_number_at(versus, "difference"), sign = difference < 0 ? -1 : 1;

    json_t *facts = facts_of_reader(explanation);
    facts_set_text(facts, "title", label_of(sign > 0 ? explanation : versus));
    facts_set_text(facts, "loser", label_of(sign > 0 ? versus : explanation));
    facts_set_flag(facts, "tied", fabs(difference) < TOO_CLOSE);
    facts_set_flag(facts, "close", fabs(difference) < NOTABLE_BIAS);
    facts_set_flag(facts, "better-rated", sign * json_number_at(versus, "overall") >= TOO_CLOSE);
    json_object_set_new(facts, "edge", edge_of(versus, sign));
    json_object_set_new(facts, "setback", edge_of(versus, -sign));
    return facts;
}
