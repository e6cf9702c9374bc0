#include "write/grammar_points.h"

#include "text/dictionary.h"
#include "text/english.h"

#include <math.h>

enum { MANY_REVIEWS = 8 };

/* A second reason with this share of the first's weight must be named too. */
static const double RIVAL = 0.5;

void facts_set_flag(json_t *facts, const char *name, bool flag)
{
    json_object_set_new(facts, name, json_boolean(flag));
}

void facts_set_text(json_t *facts, const char *name, const char *text)
{
    json_object_set_new(facts, name, text && *text ? json_string(text) : json_null());
}

void facts_set_number(json_t *facts, const char *name, const char *format, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    facts_set_text(facts, name, g_ascii_formatd(text, sizeof text, format, number));
}

/* Points: what can be said of one aspect */

static const char *const LINKS[] = {"once", "repeated", "strong", "stated"};

size_t reason_link_strength(const json_t *reason)
{
    size_t strength = G_N_ELEMENTS(LINKS);
    while (strength > 0 && !json_text_is(reason, "link", LINKS[strength - 1]))
        strength--;
    return strength;
}

static void set_link(json_t *point, const json_t *reason)
{
    const char *need = json_text_at(reason, "need");
    facts_set_text(point, "need", need);
    facts_set_flag(point, "need-is-plural", need && text_is_plural(need));
    facts_set_flag(point, "linked", reason_link_strength(reason) > 0);
    for (size_t l = 0; l < G_N_ELEMENTS(LINKS); l++)
        facts_set_flag(point, LINKS[l], json_text_is(reason, "link", LINKS[l]));
}

static bool word_is_listed(const char *word, size_t length, unsigned classes, unsigned traits)
{
    const Meaning *meaning = dictionary_find(dictionary_key(word, length));
    return meaning && (meaning->classes & classes) && (meaning->traits & traits) == traits;
}

/* "friendly" for "friendly staff"; but nothing for "rooftop pool", which nobody calls rooftop. */
static void set_quality(json_t *point, const char *feature, const char *name)
{
    size_t length = feature ? strcspn(feature, " ") : 0;
    bool describes = feature && feature[length] && g_str_equal(feature + length + 1, name) &&
                     word_is_listed(feature, length, ADJECTIVE, 0) &&
                     !word_is_listed(feature, length, ADJECTIVE, LIMITING);
    g_autofree char *quality = describes ? g_strndup(feature, length) : NULL;
    facts_set_text(point, "quality", quality);
    facts_set_flag(point, "vague",
                   !feature || (describes && word_is_listed(feature, length, ADJECTIVE, GENERIC)));
}

static void set_wording(json_t *point, const char *name, const char *feature)
{
    if (g_strcmp0(feature, name) == 0)
        feature = NULL;
    const char *space = strrchr(name, ' '), *head = space ? space + 1 : name;
    bool burden = !feature && word_is_listed(head, strlen(head), NOUN, BURDEN);
    facts_set_text(point, "name", name);
    facts_set_text(point, "feature", feature);
    facts_set_flag(point, "plural", text_is_plural(feature ? feature : name));
    facts_set_flag(point, "burden", burden);
    facts_set_flag(point, "nuisance", burden && word_is_listed(head, strlen(head), NOUN, MASS));
    set_quality(point, feature, name);
}

json_t *point_new(const json_t *reason, const json_t *verdict, const json_t *counts)
{
    bool praise = json_text_is(verdict, "tone", "praise");
    double agree = json_number_at(counts, praise ? "praise" : "complaints");
    double all = json_number_at(counts, "praise") + json_number_at(counts, "complaints");

    json_t *point = json_object();
    set_wording(point, json_text_at(reason, "name"), json_text_at(verdict, "feature"));
    facts_set_flag(point, "praise", praise);
    facts_set_flag(point, "fault", json_text_is(verdict, "tone", "fault"));
    facts_set_number(point, "agree", "%.0f", agree);
    facts_set_number(point, "all", "%.0f", all);
    facts_set_flag(point, "one", agree < 2);
    facts_set_flag(point, "many", agree >= MANY_REVIEWS && agree >= 0.75 * all);
    facts_set_flag(point, "countable", agree >= 3);
    facts_set_flag(point, "unanimous", agree == all);
    set_link(point, reason);
    return point;
}

json_t *point_of(const json_t *reason)
{
    return point_new(reason, reason, json_object_get(reason, "item"));
}

/* Sides: the points for a prediction, or those against it */

bool reason_is_stated(const json_t *reason)
{
    return json_text_is(reason, "link", "stated");
}

void side_add(Side *side, const json_t *reason, bool top)
{
    side->has_top |= top;
    if (side->count < MOST_POINTS)
        side->reasons[side->count++] = reason;
    else if (reason_is_stated(reason) && !reason_is_stated(side->reasons[MOST_POINTS - 1]))
        side->reasons[MOST_POINTS - 1] = reason;
}

static size_t side_most_personal(const Side *side)
{
    size_t lead = 0;
    for (size_t p = 1; p < side->count; p++)
        if (reason_link_strength(side->reasons[p]) > reason_link_strength(side->reasons[lead]))
            lead = p;
    return lead;
}

static size_t side_link_strength(const Side *side)
{
    return reason_link_strength(side->reasons[side_most_personal(side)]);
}

/* Only the first point has room for its link, so the most personal one leads. Returns how many
 * points a sentence must then name, to leave out neither the top reason nor a stated need. */
static size_t side_arrange(Side *side)
{
    size_t lead = side_most_personal(side);
    for (size_t p = lead; p > 0; p--) {
        const json_t *later = side->reasons[p];
        side->reasons[p] = side->reasons[p - 1];
        side->reasons[p - 1] = later;
    }

    size_t required = lead > 0 && side->has_top ? 2 : 1;
    for (size_t p = 1; p < side->count; p++)
        if (reason_is_stated(side->reasons[p]))
            required = p + 1;
    return required;
}

static double weight_of(const json_t *reason)
{
    return fabs(json_number_at(reason, "contribution"));
}

/* `alone` is for the only side, which has room for more. */
static json_t *side_to_facts(Side *side, bool linked, bool alone)
{
    if (side->count == 0)
        return json_null();
    bool rivals = alone && weight_of(side->reasons[1]) > RIVAL * weight_of(side->reasons[0]);
    size_t required = linked ? side_arrange(side) : 1;
    json_t *facts = point_of(side->reasons[0]);
    if (!linked)
        set_link(facts, NULL);
    const char *const places[MOST_POINTS] = {NULL, "second", "third"};
    for (size_t p = 1; p < side->count; p++) {
        json_t *point = point_of(side->reasons[p]);
        /* The points share a subject, so "many reviewers" must hold for each. */
        if (!json_flag_at(point, "many"))
            facts_set_flag(facts, "many", false);
        json_object_set_new(facts, places[p], point);
    }
    if (side->count > 1 && json_flag_at(facts, "one")) {
        facts_set_flag(facts, "one", false);
        required = MAX(required, 2);
    }
    facts_set_flag(facts, "needs-second", required > 1 || rivals);
    facts_set_flag(facts, "needs-third", required > 2);
    facts_set_flag(facts, "same-link",
                   side->count > 1 && reason_link_strength(side->reasons[0]) ==
                                          reason_link_strength(side->reasons[1]));
    return facts;
}

/* Two links crowd a sentence, so the weaker is left to the JSON; but stated needs are answered. */
void facts_set_sides(json_t *facts, Side *pro, Side *con)
{
    size_t of_pro = side_link_strength(pro), of_con = side_link_strength(con);
    json_object_set_new(facts, "pro", side_to_facts(pro, of_pro >= of_con, con->count == 0));
    json_object_set_new(
        facts, "con", side_to_facts(con, of_con > of_pro || of_con == G_N_ELEMENTS(LINKS), false));
}
