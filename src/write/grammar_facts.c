#include "write/grammar_facts.h"

#include "aspects/people.h"
#include "aspects/traits/keyphrases.h"
#include "aspects/traits/venue.h"
#include "insights/period.h"
#include "text/english.h"
#include "write/item_name.h"

#include <math.h>

enum { MANY_PEOPLE = 10 };
enum { MOST_TITLE_WORDS = 4 }; /* A longer name is better left to the heading above the sentence. */
static const double MANY_SHARE = 0.25;              /* Of the item's reviews. */
static const double TOO_CLOSE = 0.02, CLOSE = 0.15; /* Stars. */

/* In stars. The topic that came with a slighter fall is as likely a change of fashion. */
static const double STEEP_FALL = 0.5;

static void set_number(Facts *facts, const char *name, const char *format, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    facts_set_text(facts, name, g_ascii_formatd(text, sizeof text, format, number));
}

static Facts *facts_of_subject(const Explanation *explanation)
{
    Facts *facts = facts_new();
    bool personal = explanation->method->has_tones
                        ? explanation->basis == BASIS_PERSONAL
                        : explanation->reviews[OWNER_USER] > 0 || explanation->any_stated;
    facts_set_flag(
        facts, sentiment_name(explanation->unrated ? POSITIVE : explanation->prediction.sentiment),
        true);
    facts_set_flag(facts, "unrated", explanation->unrated);
    facts_set_flag(facts, "you", personal);
    const char *title = printable_name(NULL, explanation->item_name);
    facts_set_text(facts, "title", title && count_words(title) <= MOST_TITLE_WORDS ? title : NULL);
    return facts;
}

/* Points */

static char *join_phrases(const Point *const *points, size_t count, bool articles, bool of_venue)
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
        g_autofree char *for_all = of_venue ? spell_for_all_guests(points[p]->phrase) : NULL;
        g_string_append(text, for_all ? for_all : points[p]->phrase);
    }
    return g_string_free(text, FALSE);
}

/* Points of one kind, which share a verb. */
static Facts *facts_of_group(const Explanation *explanation, const Point *const *points,
                             size_t count)
{
    static const char *const kinds[] = {
        [POINT_JUDGED] = "judged",       [POINT_QUALITY] = "quality",   [POINT_PLACE] = "place",
        [POINT_MENTIONED] = "mentioned", [POINT_RELATIVE] = "relative", [POINT_DIVIDED] = "divided",
        [POINT_NOTE] = "note",           [POINT_FEATURE] = "feature",   [POINT_LONE] = "lone",
        [POINT_LOW_RATED] = "low-rated"};
    bool by_aspect_name = points[0]->kind == POINT_RELATIVE || points[0]->kind == POINT_DIVIDED;
    bool of_venue = by_aspect_name && kind_is_venue(explanation->traits->full_kind);
    g_autofree char *phrases = join_phrases(points, count, true, of_venue);
    g_autofree char *bare = join_phrases(points, count, false, of_venue);
    uint32_t agree = UINT32_MAX;
    for (size_t p = 0; p < count; p++)
        agree = MIN(agree, points[p]->agree);

    Facts *facts = facts_new();
    facts_set_flag(facts, kinds[points[0]->kind], true);
    facts_set_text(facts, "phrases", phrases);
    facts_set_text(facts, "bare", bare);
    facts_set_flag(facts, "plural", count > 1 || text_is_plural(bare));
    facts_set_flag(facts, "fault", points[0]->tone == FAULT);
    facts_set_flag(facts, "few", agree < SEVERAL_PEOPLE);
    facts_set_flag(facts, "many",
                   agree >= MANY_PEOPLE && agree >= MANY_SHARE * explanation->reviews[OWNER_ITEM]);
    return facts;
}

static Facts *facts_of_point(const Explanation *explanation, const Point *point)
{
    return point->phrase ? facts_of_group(explanation, &point, 1) : NULL;
}

/* In "spacious rooms and reception", the reception would seem to be spacious. */
static int by_words(const void *a, const void *b, void *context G_GNUC_UNUSED)
{
    return (int)count_words((*(const Point *const *)a)->phrase) -
           (int)count_words((*(const Point *const *)b)->phrase);
}

/* Groups come in the order of their kinds. */
static Facts *facts_of_side(const Explanation *explanation, const Points *side)
{
    static const char *const places[MOST_POINTS] = {"first", "second", "third"};
    Facts *facts = side->count ? facts_new() : NULL;
    size_t groups = 0;
    for (PointKind kind = 0; kind <= POINT_LONE; kind++) {
        const Point *group[MOST_POINTS];
        size_t count = 0;
        for (size_t p = 0; p < side->count; p++)
            if (side->rows[p].kind == kind)
                group[count++] = &side->rows[p];
        if (kind == POINT_JUDGED)
            g_sort_array(group, count, sizeof *group, by_words, NULL);
        if (count)
            facts_set_inner(facts, places[groups++], facts_of_group(explanation, group, count));
    }
    return facts;
}

/* Openings */

static void set_term(Facts *facts, const ChoiceTerm *term)
{
    facts_set_text(facts, "past", printable_name(term->item, term->item_name));
    facts_set_text(facts, "did", past_action_words(term->action));
    facts_set_flag(facts, "often", term->people >= MANY_PEOPLE);
    facts_set_text(facts, "matched", term->matched);
    facts_set_flag(facts, "in-catalog", term->source == NEED_IN_CATALOG);
}

/* A strap and a guitar can share traits, and still not be similar. */
static bool are_of_a_kind(const Traits *own, const Traits *past)
{
    return own->full_kind && past->full_kind &&
           ((kind_is_venue(own->full_kind) && kind_is_venue(past->full_kind)) ||
            share_a_word(text_last_word(own->full_kind), text_last_word(past->full_kind)));
}

static void set_past_item(Facts *facts, const Traits *own, const Traits *past)
{
    facts_set_text(facts, "past-kind", past->full_kind);
    facts_set_text(facts, "past-town", past->town);
    facts_set_flag(facts, "like-kind", are_of_a_kind(own, past));
}

static Facts *facts_of_opening(const Explanation *explanation, const Opening *opening)
{
    static const char *const kinds[] = {[OPENING_TOGETHER] = "together",
                                        [OPENING_ALIKE] = "alike",
                                        [OPENING_NEED] = "asked",
                                        [OPENING_INTEREST] = "interest"};
    if (!opening->kind)
        return NULL;
    const Point *point = &opening->point;
    Facts *facts = facts_new();
    facts_set_flag(facts, kinds[opening->kind], true);
    facts_set_text(facts, "need", opening->need);
    facts_set_inner(facts, "point", facts_of_point(explanation, point));
    if (opening->past)
        set_past_item(facts, explanation->traits, opening->past);
    if (opening->term) {
        set_term(facts, opening->term);
        facts_set_flag(facts, "is-what-was-asked",
                       names_the_kind(explanation, opening->term->matched));
    }
    if (point->reason) {
        facts_set_text(facts, "name", point->reason->name);
        facts_set_flag(facts, "strong", point->reason->link == LINK_STRONG);
        facts_set_flag(facts, "stated", point->reason->link == LINK_STATED);
        facts_set_flag(facts, "just-named",
                       opening->kind == OPENING_INTEREST &&
                           g_strcmp0(point->phrase, point->reason->name) == 0);
    }
    return facts;
}

/* Plans */

/* The stars are cited only where they point the same way as the prediction. */
static void set_ratings(Facts *facts, const Explanation *explanation)
{
    double reviews = explanation->reviews[OWNER_ITEM], rating = explanation->item_rating;
    Sentiment sentiment = explanation->prediction.sentiment;
    facts_set_flag(facts, "unreviewed", reviews == 0);
    facts_set_flag(facts, "one-review", reviews == 1);
    facts_set_flag(facts, "low-rating", rating < 3.25);
    facts_set_flag(facts, "fair-rating",
                   sentiment == NEUTRAL && rating >= 3.5 && explanation->choice);
    set_number(facts, "count", "%.0f", reviews);
    set_number(facts, "rating", "%.1f", rating);
    facts_set_flag(facts, "rating-agrees",
                   reviews > 0 && (sentiment == POSITIVE   ? rating >= 3.25
                                   : sentiment == NEGATIVE ? rating <= 2.75
                                                           : rating > 2.25 && rating < 3.75));
}

static Facts *facts_of_change(const Explanation *explanation)
{
    const ItemChange *change = &explanation->change;
    if (!change->time)
        return NULL;
    g_autofree char *month = month_in_words(month_of(change->time));
    Facts *facts = facts_new();
    facts_set_text(facts, "month", month);
    facts_set_flag(facts, "moved", change->moved);
    set_number(facts, "before", "%.1f", change->before);
    set_number(facts, "after", "%.1f", change->after);
    if (!change->moved || change->before - change->after >= STEEP_FALL)
        facts_set_text(facts, explanation->change_topic_is_trait ? "new-trait" : "new-fault",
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

static void set_slots(Facts *facts, const SentencePlan *plan)
{
    static const char *const names[SLOTS] = {"qualities", "near", "features", "notes",
                                             "subjects",  "good", "bad"};
    for (Slot slot = 0; slot < SLOTS; slot++)
        facts_set_inner(facts, names[slot], facts_of_side(plan->explanation, &plan->slots[slot]));
}

static void set_likeness(Facts *facts, const SentencePlan *plan, const Traits *past)
{
    facts_set_flag(facts, "same-kind",
                   plan->kind && past->full_kind &&
                       (g_str_equal(past->full_kind, plan->kind) ||
                        keyphrase_key(past->full_kind) == keyphrase_key(plan->kind)));
    facts_set_flag(facts, "same-town", is_same_town(past->town, plan->town));
}

/* "Of this stand, one reviewer says “They are sturdy”" */
static bool differs_in_number(const char *excerpt, const char *kind)
{
    bool several = g_str_has_prefix(excerpt, "They") || g_str_has_prefix(excerpt, "These ");
    return several && !text_is_plural(kind);
}

/* A bare kind is left to an excerpt that gives it. */
static void set_kind(Facts *facts, const SentencePlan *plan)
{
    const Points *slots = plan->slots, *qualities = &slots[SLOT_QUALITIES];
    bool placed = plan->town || slots[SLOT_PLACES].count || slots[SLOT_FEATURES].count ||
                  slots[SLOT_NOTES].count;
    bool bare = !placed && !qualities->count && !plan->demand;
    const char *kind = plan->kind || !plan->demand ? plan->kind : "pick";
    facts_set_flag(facts, "plural-kind", kind && text_is_plural(kind));
    if (kind && bare && !plan->opening.kind && plan->excerpt &&
        (share_a_word(plan->excerpt->text, text_last_word(kind)) ||
         differs_in_number(plan->excerpt->text, kind)))
        kind = NULL;
    facts_set_text(facts, "kind", kind);
    facts_set_text(facts, "town", plan->town);
    facts_set_flag(facts, "qualified", placed || !kind);
    facts_set_flag(facts, "described",
                   !bare || (kind && (plan->explanation->traits->kind || strchr(kind, ' '))));
    if (kind)
        facts_set_text(
            facts, "article",
            plan->demand ? "a" : text_article(qualities->count ? qualities->rows[0].phrase : kind));
}

static void set_excerpt(Facts *facts, const SentencePlan *plan)
{
    const Excerpt *excerpt = plan->excerpt;
    facts_set_text(facts, excerpt && excerpt->tone == TRAIT_FAULT ? "complaint" : "excerpt",
                   excerpt ? excerpt->text : NULL);
    facts_set_flag(facts, "backed", excerpt && plan_is_backed(plan));
}

Facts *facts_of_plan(const SentencePlan *plan)
{
    const Explanation *explanation = plan->explanation;
    const Opening *opening = &plan->opening;
    Facts *facts = facts_of_subject(explanation);
    set_ratings(facts, explanation);
    facts_set_inner(facts, "shift", facts_of_change(explanation));
    facts_set_flag(facts, "worsened", item_has_worsened(explanation));
    facts_set_inner(facts, "opening", facts_of_opening(explanation, opening));
    set_slots(facts, plan);
    set_kind(facts, plan);
    if (opening->past)
        set_likeness(facts, plan, opening->past);
    set_excerpt(facts, plan);
    facts_set_flag(facts, "opening-reports",
                   opening->point.phrase && opening->kind != OPENING_ALIKE);

    facts_set_flag(facts, "shares-praise",
                   opening->kind == OPENING_ALIKE && opening->point.phrase &&
                       opening->point.kind == POINT_JUDGED);
    facts_set_flag(facts, "opening-faults", opening->point.tone == FAULT);
    if (plan->demand)
        facts_set_flag(facts, plan->demand->kind == TERM_POPULAR ? "popular" : "trending", true);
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

static Facts *facts_of_supposal(const Change *change)
{
    Facts *facts = facts_new();
    facts_set_text(facts, "name", change->name);
    facts_set_flag(facts, kind_of_change(change), true);
    return facts;
}

Facts *facts_of_what_if(const Explanation *explanation)
{
    const WhatIf *what_if = &explanation->what_if;
    Facts *facts = facts_of_subject(explanation);

    const char *const places[] = {"first", "second"};
    for (size_t c = 0; what_if->count <= G_N_ELEMENTS(places) && c < what_if->count; c++)
        facts_set_inner(facts, places[c], facts_of_supposal(&what_if->changes[c]));
    set_number(facts, "before", "%.2f", what_if->before);
    set_number(facts, "after", "%.2f", explanation->prediction.score);
    if (!g_str_equal(facts_text(facts, "before"), facts_text(facts, "after")))
        facts_set_flag(facts, explanation->prediction.score > what_if->before ? "rises" : "falls",
                       true);
    return facts;
}

/* Comparisons */

static Facts *facts_of_evidence(const Explanation *explanation, const Reason *reason,
                                const ItemEvidence *said)
{
    Reason seen = *reason;
    seen.item = *said;
    Point point = point_of_evidence(&seen);
    return point.kind == POINT_JUDGED ? facts_of_point(explanation, &point) : NULL;
}

/* The weightiest aspect on which this item is ahead (`sign` is 1) or the other is (-1). */
static Facts *facts_of_edge(const Explanation *explanation, double sign)
{
    const Reasons *reasons = &explanation->versus.reasons;
    const Reason *reason = reasons->rows, *end = reasons->rows + reasons->count;
    while (reason < end && !(sign * reason->contribution > 0))
        reason++;
    if (reason == end)
        return NULL;
    Facts *facts = facts_new();
    facts_set_text(facts, "name", reason->name);
    facts_set_inner(facts, sign > 0 ? "ahead" : "behind",
                    facts_of_evidence(explanation, reason, &reason->item));
    facts_set_inner(facts, sign > 0 ? "behind" : "ahead",
                    facts_of_evidence(explanation, reason, &reason->other));
    return facts;
}

/* The term that does most to put the winner first. */
static Facts *facts_of_lead(const ChoiceScore *lead, double sign)
{
    const ChoiceTerm *term = lead->count ? &lead->terms[sign > 0 ? 0 : lead->count - 1] : NULL;
    Facts *facts = facts_new();
    if (term && sign * term->contribution > 0) {
        g_autofree char *kind = g_strconcat("by-", term_kind_name(term->kind), NULL);
        facts_set_flag(facts, kind, true);
        set_term(facts, term);
    }
    return facts;
}

Facts *facts_of_comparison(const Explanation *explanation)
{
    const Comparison *versus = &explanation->versus;
    double difference = versus->lead ? versus->lead->score : versus->difference;
    double sign = difference < 0 ? -1 : 1;
    const char *own = printable_name(explanation->item, explanation->item_name);
    const char *other = printable_name(versus->item, versus->item_name);

    Facts *facts = facts_of_subject(explanation);
    facts_set_text(facts, sign > 0 ? "title" : "loser", own);
    facts_set_text(facts, sign > 0 ? "loser" : "title", other);
    facts_set_flag(facts, "other-wins", sign < 0);
    facts_set_flag(facts, "tied", fabs(difference) < TOO_CLOSE);
    facts_set_flag(facts, "close", fabs(difference) < CLOSE);
    facts_set_flag(facts, "better-rated", sign * versus->overall >= TOO_CLOSE);
    facts_set_inner(facts, "edge", facts_of_edge(explanation, sign));
    facts_set_inner(facts, "setback", facts_of_edge(explanation, -sign));
    if (versus->lead)
        facts_set_inner(facts, "lead", facts_of_lead(versus->lead, sign));
    return facts;
}
