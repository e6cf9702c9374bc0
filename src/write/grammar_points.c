#include "write/grammar_points.h"

#include "text/dictionary.h"
#include "text/english.h"

#include <math.h>

enum { MANY_REVIEWS = 8 };

/* A second reason with this share of the first's weight must be named too. */
static const double NEAR_EQUAL = 0.5;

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

static void set_link(json_t *point, const char *need, Link link)
{
    facts_set_text(point, "need", need);
    facts_set_flag(point, "need-is-plural", need && text_is_plural(need));
    facts_set_flag(point, "linked", link);
    facts_set_flag(point, "once", link == LINK_ONCE);
    facts_set_flag(point, "repeated", link == LINK_REPEATED);
    facts_set_flag(point, "strong", link == LINK_STRONG);
    facts_set_flag(point, "stated", link == LINK_STATED);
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

json_t *point_new(const Reason *reason, const ItemEvidence *said)
{
    double agree = said->tone == PRAISE ? said->praise : said->complaints;
    double all = said->praise + said->complaints;

    json_t *point = json_object();
    set_wording(point, reason->name, said->feature);
    facts_set_flag(point, "praise", said->tone == PRAISE);
    facts_set_flag(point, "fault", said->tone == FAULT);
    facts_set_number(point, "agree", "%.0f", agree);
    facts_set_number(point, "all", "%.0f", all);
    facts_set_flag(point, "one", agree < 2);
    facts_set_flag(point, "many", agree >= MANY_REVIEWS && agree >= 0.75 * all);
    facts_set_flag(point, "countable", agree >= 3);
    facts_set_flag(point, "unanimous", agree == all);
    set_link(point, reason->need, reason->link);
    return point;
}

/* Sides: the points for a prediction, or those against it */

void point_list_add(PointList *side, const Reason *reason, bool top)
{
    side->has_top |= top;
    if (side->count < MOST_POINTS)
        side->reasons[side->count++] = reason;
    else if (reason->link == LINK_STATED && side->reasons[MOST_POINTS - 1]->link != LINK_STATED)
        side->reasons[MOST_POINTS - 1] = reason;
}

static size_t side_most_personal(const PointList *side)
{
    size_t lead = 0;
    for (size_t p = 1; p < side->count; p++)
        if (side->reasons[p]->link > side->reasons[lead]->link)
            lead = p;
    return lead;
}

static Link side_link(const PointList *side)
{
    return side->count ? side->reasons[side_most_personal(side)]->link : LINK_NONE;
}

/* Only the first point has room for its link, so the most personal one leads. Returns how many
 * points a sentence must then name, to leave out neither the top reason nor a stated need. */
static size_t side_arrange(PointList *side)
{
    size_t lead = side_most_personal(side);
    for (size_t p = lead; p > 0; p--) {
        const Reason *later = side->reasons[p];
        side->reasons[p] = side->reasons[p - 1];
        side->reasons[p - 1] = later;
    }

    size_t required = lead > 0 && side->has_top ? 2 : 1;
    for (size_t p = 1; p < side->count; p++)
        if (side->reasons[p]->link == LINK_STATED)
            required = p + 1;
    return required;
}

/* `alone` is for the only side, which has room for more. */
static json_t *side_to_facts(PointList *side, bool linked, bool alone)
{
    if (side->count == 0)
        return json_null();
    bool near_equal =
        alone && side->count > 1 &&
        fabs(side->reasons[1]->contribution) > NEAR_EQUAL * fabs(side->reasons[0]->contribution);
    size_t required = linked ? side_arrange(side) : 1;
    json_t *facts = point_new(side->reasons[0], &side->reasons[0]->item);
    if (!linked)
        set_link(facts, NULL, LINK_NONE);
    const char *const places[MOST_POINTS] = {NULL, "second", "third"};
    for (size_t p = 1; p < side->count; p++) {
        json_t *point = point_new(side->reasons[p], &side->reasons[p]->item);
        /* The points share a subject, so "many reviewers" must hold for each. */
        if (!json_flag_at(point, "many"))
            facts_set_flag(facts, "many", false);
        json_object_set_new(facts, places[p], point);
    }
    if (side->count > 1 && json_flag_at(facts, "one")) {
        facts_set_flag(facts, "one", false);
        required = MAX(required, 2);
    }
    facts_set_flag(facts, "needs-second", required > 1 || near_equal);
    facts_set_flag(facts, "needs-third", required > 2);
    facts_set_flag(facts, "same-link",
                   side->count > 1 && side->reasons[0]->link == side->reasons[1]->link);
    return facts;
}

/* Two links crowd a sentence, so the weaker is left to the JSON; but stated needs are answered. */
void facts_set_sides(json_t *facts, PointList *pro, PointList *con)
{
    Link of_pro = side_link(pro), of_con = side_link(con);
    json_object_set_new(facts, "pro", side_to_facts(pro, of_pro >= of_con, con->count == 0));
    json_object_set_new(facts, "con",
                        side_to_facts(con, of_con > of_pro || of_con == LINK_STATED, false));
}
