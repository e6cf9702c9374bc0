#include "cli/show_choice.h"

#include "cli/show.h"
#include "cli/terminal.h"

#include <math.h>

enum { LONGEST_NAME = 32 };

/* So that small contributions look small even when there are no large ones. */
static const double LEAST_SCALE = 1;

static const char *label_of(const json_t *term)
{
    if (json_text_is(term, "kind", "together"))
        return "chosen together";
    if (json_text_is(term, "kind", "trait"))
        return json_text_at(term, "trait") ? json_text_at(term, "trait") : "described alike";
    if (json_text_is(term, "kind", "rating"))
        return "predicted rating";
    return json_text_at(term, json_text_at(term, "need") ? "need" : "kind");
}

static void show_past_item(const json_t *term)
{
    const char *name = json_text_at(term, json_text_at(term, "item_name") ? "item_name" : "item");
    g_autofree char *shortened = g_utf8_truncate_middle(name, LONGEST_NAME);
    say_padded(PLAIN, 0, shortened);
    if (!json_text_is(term, "action", "given"))
        say(PLAIN, ", which you %s",
            json_text_is(term, "action", "carted") ? "put in your cart"
                                                   : json_text_at(term, "action"));
}

static void show_meaning(const json_t *term)
{
    double people = json_number_at(term, "people");
    bool helps = json_number_at(term, "contribution") > 0;
    if (json_text_at(term, "item")) {
        say(PLAIN, "%s", json_text_is(term, "kind", "together") ? "with " : "like ");
        show_past_item(term);
        if (people > 0)
            say(DIM, " (%.0f people)", people);
    } else if (json_text_at(term, "need")) {
        say(PLAIN, "you asked for it");
        if (json_text_at(term, "matched") &&
            !json_text_is(term, "need", json_text_at(term, "matched")))
            say(DIM, " (\"%s\")", json_text_at(term, "matched"));
    } else if (json_text_is(term, "kind", "popular") && people > 0) {
        say(DIM, "chosen by %.0f %s", people, people == 1 ? "person" : "people");
    } else if (json_text_is(term, "kind", "rating")) {
        say(DIM, "%s that of a typical item", helps ? "above" : "below");
    } else {
        say(DIM, "chosen %s than a typical item%s", helps ? "more" : "less",
            json_text_is(term, "kind", "trending") ? ", lately" : "");
    }
    say(PLAIN, "\n");
}

static double size_of(const json_t *terms, size_t t)
{
    return fabs(json_number_at(json_array_get(terms, t), "contribution"));
}

static bool is_shown(const json_t *terms, size_t t, size_t most)
{
    size_t larger = 0;
    for (size_t other = 0; other < json_array_size(terms); other++)
        larger += size_of(terms, other) > size_of(terms, t);
    return larger < most && size_of(terms, t) >= LEAST_SHOWN;
}

void show_choice_terms(const json_t *choice, size_t most)
{
    const json_t *terms = json_object_get(choice, "terms"), *term;
    double rest = json_number_at(choice, "rest"), scale = LEAST_SCALE;
    size_t t;
    json_array_foreach (terms, t, term) {
        rest += is_shown(terms, t, most) ? 0 : json_number_at(term, "contribution");
        scale = fmax(scale, size_of(terms, t));
    }
    scale = fmax(scale, fabs(rest));

    json_array_foreach (terms, t, term)
        if (is_shown(terms, t, most)) {
            show_bar(label_of(term), json_number_at(term, "contribution"), scale);
            show_meaning(term);
        }
    show_part("other terms", rest, scale, "smaller, or about too few people to name");
}
