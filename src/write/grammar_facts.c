#include "write/grammar_facts.h"

#include "aspects/traits/keyphrases.h"
#include "insights/period.h"
#include "text/english.h"
#include "write/item_name.h"

#include <math.h>

enum { MANY_PEOPLE = 10 };
enum { MOST_TITLE_WORDS = 4 }; /* A longer name is better left to the heading above the sentence. */
static const double MANY_SHARE = 0.25;              /* Of the item's reviews. */
static const double TOO_CLOSE = 0.02, CLOSE = 0.15; /* Stars. */

/* A fact is set even when false or null, so that it hides an outer scope's. */

static void set_flag(json_t *facts, const char *name, bool flag)
{
    json_object_set_new(facts, name, json_boolean(flag));
}

static void set_text(json_t *facts, const char *name, const char *text)
{
    json_object_set_new(facts, name, text && *text ? json_string(text) : json_null());
}

static void set_number(json_t *facts, const char *name, const char *format, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    set_text(facts, name, g_ascii_formatd(text, sizeof text, format, number));
}

static json_t *facts_of_subject(const Explanation *explanation)
{
    json_t *facts = json_object();
    bool personal = explanation->method->has_tones
                        ? explanation->basis == BASIS_PERSONAL
                        : explanation->reviews[OWNER_USER] > 0 || explanation->any_stated;
    set_flag(facts,
             sentiment_name(explanation->unrated ? POSITIVE : explanation->prediction.sentiment),
             true);
    set_flag(facts, "unrated", explanation->unrated);
    set_flag(facts, "you", personal);
    const char *title = printable_name(NULL, explanation->item_name);
    set_text(facts, "title", title && count_words(title) <= MOST_TITLE_WORDS ? title : NULL);
    return facts;
}

/* Points */

static char *join_phrases(const Point *const *points, size_t count, bool articles)
{
    bool attributive = points[0]->tone != FAULT && point_is_attributive(points[0]);
    GString *text = g_string_new(NULL);
    for (size_t p = 0; p < count; p++) {
        bool last = p + 1 == count && !attributive;
        g_string_append(text, p == 0 ? "" : last ? " and " : ", ");
        g_string_append(text, articles ? points[p]->article : "");
        g_string_append(text,
                        point_is_absent_nuisance(points[p]) || point_is_absent_virtue(points[p])
                            ? "lack of "
                            : "");
        g_string_append(text, points[p]->phrase);
    }
    return g_string_free(text, FALSE);
}

/* Points of one kind, which share a verb. */
static json_t *facts_of_group(const Explanation *explanation, const Point *const *points,
                              size_t count)
{
    static const char *const kinds[] = {
        [POINT_JUDGED] = "judged",       [POINT_QUALITY] = "quality",   [POINT_PLACE] = "place",
        [POINT_MENTIONED] = "mentioned", [POINT_RELATIVE] = "relative", [POINT_DIVIDED] = "divided",
        [POINT_NOTE] = "note",           [POINT_FEATURE] = "feature",   [POINT_LONE] = "lone",
        [POINT_LOW_RATED] = "low-rated"};
    g_autofree char *phrases = join_phrases(points, count, true);
    g_autofree char *bare = join_phrases(points, count, false);
    uint32_t agree = UINT32_MAX;
    for (size_t p = 0; p < count; p++)
        agree = MIN(agree, points[p]->agree);

    json_t *facts = json_object();
    set_flag(facts, kinds[points[0]->kind], true);
    set_text(facts, "phrases", phrases);
    set_text(facts, "bare", bare);
    set_flag(facts, "plural", count > 1 || text_is_plural(bare));
    set_flag(facts, "fault", points[0]->tone == FAULT);
    set_flag(facts, "many",
             agree >= MANY_PEOPLE && agree >= MANY_SHARE * explanation->reviews[OWNER_ITEM]);
    return facts;
}

static json_t *facts_of_point(const Explanation *explanation, const Point *point)
{
    return point->phrase ? facts_of_group(explanation, &point, 1) : json_null();
}

/* Groups come in the order of their kinds. */
static json_t *facts_of_side(const Explanation *explanation, const Points *side)
{
    static const char *const places[MOST_POINTS] = {"first", "second", "third"};
    json_t *facts = side->count ? json_object() : json_null();
    for (PointKind kind = 0; kind <= POINT_LONE; kind++) {
        const Point *group[MOST_POINTS];
        size_t count = 0;
        for (size_t p = 0; p < side->count; p++)
            if (side->rows[p].kind == kind)
                group[count++] = &side->rows[p];
        if (count)
            json_object_set_new(facts, places[json_object_size(facts)],
                                facts_of_group(explanation, group, count));
    }
    return facts;
}

/* Openings */

static void set_term(json_t *facts, const ChoiceTerm *term)
{
    set_text(facts, "past", printable_name(term->item, term->item_name));
    set_text(facts, "did", past_action_words(term->action));
    set_flag(facts, "often", term->people >= MANY_PEOPLE);
    set_text(facts, "matched", term->matched);
    set_flag(facts, "in-catalog", term->source == NEED_IN_CATALOG);
}

static void set_past_item(json_t *facts, const Traits *own, const Traits *past)
{
    set_text(facts, "past-kind", past->full_kind);
    set_text(facts, "past-town", past->town);
    set_flag(facts, "other-kind",
             own->kind && past->kind && !past->town &&
                 !share_a_word(own->full_kind, past->full_kind));
}

static json_t *facts_of_opening(const Explanation *explanation, const Opening *opening)
{
    static const char *const kinds[] = {[OPENING_TOGETHER] = "together",
                                        [OPENING_ALIKE] = "alike",
                                        [OPENING_NEED] = "asked",
                                        [OPENING_INTEREST] = "interest"};
    if (!opening->kind)
        return json_null();
    const Point *point = &opening->point;
    json_t *facts = json_object();
    set_flag(facts, kinds[opening->kind], true);
    set_text(facts, "need", opening->need);
    json_object_set_new(facts, "point", facts_of_point(explanation, point));
    if (opening->past)
        set_past_item(facts, explanation->traits, opening->past);
    if (opening->term) {
        set_term(facts, opening->term);
        set_flag(facts, "is-what-was-asked", names_the_kind(explanation, opening->term->matched));
    }
    if (point->reason) {
        set_text(facts, "name", point->reason->name);
        set_flag(facts, "strong", point->reason->link == LINK_STRONG);
        set_flag(facts, "stated", point->reason->link == LINK_STATED);
        set_flag(facts, "just-named",
                 opening->kind == OPENING_INTEREST &&
                     g_strcmp0(point->phrase, point->reason->name) == 0);
    }
    return facts;
}

/* Plans */

/* The stars are cited only where they point the same way as the prediction. */
static void set_ratings(json_t *facts, const Explanation *explanation)
{
    double reviews = explanation->reviews[OWNER_ITEM], rating = explanation->item_rating;
    Sentiment sentiment = explanation->prediction.sentiment;
    set_flag(facts, "unreviewed", reviews == 0);
    set_flag(facts, "one-review", reviews == 1);
    set_flag(facts, "low-rating", rating < 3.25);
    set_number(facts, "count", "%.0f", reviews);
    set_number(facts, "rating", "%.1f", rating);
    set_flag(facts, "rating-agrees",
             reviews > 0 && (sentiment == POSITIVE   ? rating >= 3.25
                             : sentiment == NEGATIVE ? rating <= 2.75
                                                     : rating > 2.25 && rating < 3.75));
}

static json_t *facts_of_change(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    if (!change->time)
        return json_null();
    g_autofree char *month = month_in_words(month_of(change->time));
    json_t *facts = json_object();
    set_text(facts, "month", month);
    set_flag(facts, "moved", change->moved);
    set_number(facts, "before", "%.1f", change->before);
    set_number(facts, "after", "%.1f", change->after);
    set_text(facts, explanation->change_topic_is_trait ? "new-trait" : "new-fault",
             explanation->change_topic);
    return facts;
}

/* "NYC" is "New York". */
static bool is_same_town(const char *one, const char *other)
{
    if (!one || !other)
        return false;
    return g_ascii_isupper(one[1]) || g_ascii_isupper(other[1]) ? *one == *other
                                                                : g_str_equal(one, other);
}

static void set_description(json_t *facts, const SentencePlan *plan)
{
    static const char *const names[SLOTS] = {"qualities", "near", "features", "notes",
                                             "subjects",  "good", "bad"};
    const Points *qualities = &plan->slots[SLOT_QUALITIES];
    bool placed = plan->town != NULL;
    for (Slot slot = 0; slot < SLOTS; slot++) {
        json_object_set_new(facts, names[slot],
                            facts_of_side(plan->explanation, &plan->slots[slot]));
        placed |= slot > SLOT_QUALITIES && slot < SLOT_SUBJECTS && plan->slots[slot].count;
    }
    bool detailed = placed || qualities->count;
    bool quoted = plan->kind && plan->excerpt && strstr(plan->excerpt->text, plan->kind);
    const char *kind = quoted && !detailed && !plan->opening.kind ? NULL : plan->kind;
    const Traits *past = plan->opening.past;
    set_flag(facts, "same-kind",
             past && plan->kind && past->full_kind &&
                 keyphrase_key(past->full_kind) == keyphrase_key(plan->kind));
    set_flag(facts, "same-town", past && is_same_town(past->town, plan->town));
    set_text(facts, "kind", kind);
    set_text(facts, "town", plan->town);
    set_flag(facts, "qualified", placed || !kind);
    set_flag(facts, "plural-kind", plan->kind && text_is_plural(plan->kind));
    set_flag(facts, "described",
             detailed || (kind && (plan->explanation->traits->kind || strchr(kind, ' '))));
    set_text(facts, "article",
             kind ? text_article(qualities->count ? qualities->rows[0].phrase : kind) : NULL);
}

static void set_excerpt(json_t *facts, const SentencePlan *plan)
{
    const Excerpt *excerpt = plan->excerpt;
    set_text(facts, excerpt && excerpt->tone == TRAIT_FAULT ? "complaint" : "excerpt",
             excerpt ? excerpt->text : NULL);
    set_flag(facts, "backed", excerpt && plan_is_backed(plan));
}

json_t *facts_of_plan(const SentencePlan *plan)
{
    const Explanation *explanation = plan->explanation;
    const Opening *opening = &plan->opening;
    json_t *facts = facts_of_subject(explanation);
    set_ratings(facts, explanation);
    json_object_set_new(facts, "shift", facts_of_change(explanation));
    set_flag(facts, "worsened", item_has_worsened(explanation));
    json_object_set_new(facts, "opening", facts_of_opening(explanation, opening));
    set_description(facts, plan);
    set_excerpt(facts, plan);
    set_flag(facts, "opening-reports", opening->point.phrase && opening->kind != OPENING_ALIKE);
    set_flag(facts, "opening-names", opening->point.phrase && opening->kind == OPENING_ALIKE);
    set_flag(facts, "shares-praise", opening->point.kind == POINT_JUDGED);
    set_flag(facts, "opening-faults", opening->point.tone == FAULT);
    if (plan->demand)
        set_flag(facts, plan->demand->kind == TERM_POPULAR ? "popular" : "trending", true);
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
    json_t *facts = facts_of_subject(explanation);

    const char *const places[] = {"first", "second"};
    for (size_t c = 0; what_if->count <= G_N_ELEMENTS(places) && c < what_if->count; c++)
        json_object_set_new(facts, places[c],
                            json_pack("{sssb}", "name", what_if->changes[c].name,
                                      kind_of_change(&what_if->changes[c]), true));
    set_number(facts, "before", "%.2f", what_if->before);
    set_number(facts, "after", "%.2f", explanation->prediction.score);
    if (!json_text_is(facts, "before", json_text_at(facts, "after")))
        set_flag(facts, explanation->prediction.score > what_if->before ? "rises" : "falls", true);
    return facts;
}

/* Comparisons */

static json_t *facts_of_evidence(const Explanation *explanation, const Reason *reason,
                                 const ItemEvidence *said)
{
    Reason seen = *reason;
    seen.item = *said;
    Point point = point_of_evidence(&seen);
    return point.kind == POINT_JUDGED ? facts_of_point(explanation, &point) : json_null();
}

/* The weightiest aspect on which this item is ahead (`sign` is 1) or the other is (-1). */
static json_t *facts_of_edge(const Explanation *explanation, double sign)
{
    const Reasons *reasons = &explanation->versus.reasons;
    for (const Reason *reason = reasons->rows; reason < reasons->rows + reasons->count; reason++)
        if (sign * reason->contribution > 0)
            return json_pack(
                "{ss so so}", "name", reason->name, "ahead",
                facts_of_evidence(explanation, reason, sign > 0 ? &reason->item : &reason->other),
                "behind",
                facts_of_evidence(explanation, reason, sign > 0 ? &reason->other : &reason->item));
    return json_null();
}

/* The term that does most to put the winner first. */
static json_t *facts_of_lead(const ChoiceScore *lead, double sign)
{
    const ChoiceTerm *term = lead->count ? &lead->terms[sign > 0 ? 0 : lead->count - 1] : NULL;
    json_t *facts = json_object();
    if (term && sign * term->contribution > 0) {
        g_autofree char *kind = g_strconcat("by-", term_kind_name(term->kind), NULL);
        set_flag(facts, kind, true);
        set_term(facts, term);
    }
    return facts;
}

json_t *facts_of_comparison(const Explanation *explanation)
{
    const Comparison *versus = &explanation->versus;
    double difference = versus->lead ? versus->lead->score : versus->difference;
    double sign = difference < 0 ? -1 : 1;
    const char *own = printable_name(explanation->item, explanation->item_name);
    const char *other = printable_name(versus->item, versus->item_name);

    json_t *facts = facts_of_subject(explanation);
    set_text(facts, sign > 0 ? "title" : "loser", own);
    set_text(facts, sign > 0 ? "loser" : "title", other);
    set_flag(facts, "other-wins", sign < 0);
    set_flag(facts, "tied", fabs(difference) < TOO_CLOSE);
    set_flag(facts, "close", fabs(difference) < CLOSE);
    set_flag(facts, "better-rated", sign * versus->overall >= TOO_CLOSE);
    json_object_set_new(facts, "edge", facts_of_edge(explanation, sign));
    json_object_set_new(facts, "setback", facts_of_edge(explanation, -sign));
    if (versus->lead)
        json_object_set_new(facts, "lead", facts_of_lead(versus->lead, sign));
    return facts;
}
