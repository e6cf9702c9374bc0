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

static json_t *facts_of_reader(const Explanation *explanation)
{
    const Prediction *prediction = &explanation->prediction;
    json_t *facts = json_object();
    facts_set_flag(facts, sentiment_name(prediction->sentiment), true);
    facts_set_flag(facts, "sure", prediction->probabilities[prediction->sentiment] >= SURE);
    facts_set_flag(facts, "you", explanation->known[OWNER_USER] || explanation->any_stated);
    facts_set_text(facts, "title", if_short(explanation->item_name));
    return facts;
}

/* Predictions */

typedef struct {
    Verdict supporting; /* The tone that speaks for the prediction. */
    const Reason *top;
    bool by_class; /* The paper's contributions are to a class, not to the rating. */
    PointList pro, con;
    bool causal; /* Every point for the prediction is a reason for it. */
    const Reason *interest;
} Case;

static void add_to_case(Case *argued, const Reason *reason)
{
    if (!reason->item.tone) {
        if (!argued->interest && reason->link && reason->contribution > 0)
            argued->interest = reason;
    } else if (reason->item.tone == argued->supporting) {
        point_list_add(&argued->pro, reason, reason == argued->top);
        argued->causal &= reason->weighs && (!argued->by_class || reason->contribution > 0);
    } else if (fabs(reason->contribution) >= WORTH_CONCEDING * fabs(argued->top->contribution) ||
               reason->link == LINK_STATED) {
        point_list_add(&argued->con, reason, reason == argued->top);
    }
}

static void set_case(json_t *facts, const Explanation *explanation)
{
    const Reasons *reasons = &explanation->reasons, *evidence = &explanation->evidence;
    Case argued = {
        .supporting = explanation->prediction.sentiment == POSITIVE ? PRAISE : FAULT,
        .top = reasons->rows,
        .by_class = !explanation->method->scores_stars,
        .causal = true,
    };
    for (size_t r = 0; r < reasons->count; r++)
        add_to_case(&argued, &reasons->rows[r]);

    /* Evidence beside a reason would cost the sentence its "because", and is shown below it. */
    bool reasoned = argued.pro.count > 0;
    for (size_t r = 0; r < evidence->count; r++)
        if (!reasoned || evidence->rows[r].link == LINK_STATED)
            add_to_case(&argued, &evidence->rows[r]);

    facts_set_sides(facts, &argued.pro, &argued.con);
    json_object_set_new(facts, "interest",
                        argued.interest ? point_new(argued.interest, &argued.interest->item)
                                        : json_null());
    facts_set_flag(facts, "causal", argued.causal);
}

/* The ratings behind a prediction, where they point the same way as it does. */
static void set_background(json_t *facts, const Explanation *explanation)
{
    double reviews = explanation->reviews[OWNER_ITEM], rating = explanation->item_rating;
    double generosity = explanation->overall[OWNER_USER];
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

json_t *facts_of_prediction(const Explanation *explanation)
{
    json_t *facts = facts_of_reader(explanation);
    set_case(facts, explanation);
    set_background(facts, explanation);
    return facts;
}

/* What if */

static const char *kind_of_change(const Change *change)
{
    double tone = change->tone, shift = tone - change->from;
    if (isnan(tone))
        return "muted";
    if (fabs(tone) >= 0.9)
        return tone > 0 ? "glowing" : "scathing";
    if (fabs(shift) >= 0.05)
        return shift > 0 ? "better" : "worse";
    return tone > 0.25 ? "good" : tone < -0.25 ? "poor" : "divided";
}

json_t *facts_of_what_if(const Explanation *explanation)
{
    const WhatIf *what_if = &explanation->what_if;
    json_t *facts = facts_of_reader(explanation);

    const char *const places[] = {"first", "second"};
    for (size_t c = 0; what_if->count <= G_N_ELEMENTS(places) && c < what_if->count; c++)
        json_object_set_new(facts, places[c],
                            json_pack("{sssb}", "name", what_if->changes[c].name,
                                      kind_of_change(&what_if->changes[c]), true));
    facts_set_number(facts, "before", "%.2f", what_if->before);
    facts_set_number(facts, "after", "%.2f", explanation->prediction.score);
    if (!json_text_is(facts, "before", json_text_at(facts, "after")))
        facts_set_flag(facts, explanation->prediction.score > what_if->before ? "rises" : "falls",
                       true);
    return facts;
}

/* Comparisons */

static const char *label_of(const char *item, const char *name)
{
    return if_short(name) ? name : item;
}

/* The weightiest aspect on which this item is ahead (`sign` is 1) or the other is (-1). */
static json_t *edge_of(const Comparison *versus, double sign)
{
    for (size_t r = 0; r < versus->reasons.count; r++) {
        const Reason *reason = &versus->reasons.rows[r];
        if (sign * reason->contribution <= 0)
            continue;
        json_t *edge = point_new(reason, sign > 0 ? &reason->item : &reason->other);
        json_object_set_new(edge, "behind",
                            point_new(reason, sign > 0 ? &reason->other : &reason->item));
        return edge;
    }
    return json_null();
}

json_t *facts_of_comparison(const Explanation *explanation)
{
    const Comparison *versus = &explanation->versus;
    double difference = versus->difference, sign = difference < 0 ? -1 : 1;
    json_t *facts = facts_of_reader(explanation);

    facts_set_text(facts, sign > 0 ? "title" : "loser",
                   label_of(explanation->item, explanation->item_name));
    facts_set_text(facts, sign > 0 ? "loser" : "title", label_of(versus->item, versus->item_name));
    facts_set_flag(facts, "tied", fabs(difference) < TOO_CLOSE);
    facts_set_flag(facts, "close", fabs(difference) < NOTABLE_BIAS);
    facts_set_flag(facts, "better-rated", sign * versus->overall >= TOO_CLOSE);
    json_object_set_new(facts, "edge", edge_of(versus, sign));
    json_object_set_new(facts, "setback", edge_of(versus, -sign));
    return facts;
}
