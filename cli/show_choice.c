#include "cli/show_choice.h"

#include "cli/show.h"
#include "cli/terminal.h"

#include <math.h>

#define TYPICAL "a typical item"

enum { LONGEST_NAME = 32, BARS_IN_AN_OUTLINE = 3 };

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

/* `other` is what the item is measured against. */
static void show_meaning(const json_t *term, const char *other)
{
    double people = json_number_at(term, "people");
    bool helps = json_number_at(term, "contribution") > 0;
    if (json_text_at(term, "item")) {
        say(PLAIN, "%s", json_text_is(term, "kind", "together") ? "with " : "like ");
        show_past_item(term);
        if (json_number_at(term, "more") > 0)
            say(DIM, ", and %.0f more", json_number_at(term, "more"));
        else if (people > 0)
            say(DIM, " (%.0f people)", people);
    } else if (json_text_at(term, "need")) {
        say(PLAIN, "you asked for it");
        if (json_text_at(term, "matched") &&
            !json_text_is(term, "need", json_text_at(term, "matched")))
            say(DIM, " (\"%s\")", json_text_at(term, "matched"));
    } else if (json_text_is(term, "kind", "rating")) {
        say(DIM, "%s that of %s", helps ? "above" : "below", other);
    } else {
        say(DIM, "chosen %s than %s%s", helps ? "more" : "less", other,
            json_text_is(term, "kind", "trending") ? ", lately" : "");
    }
    say(PLAIN, "\n");
}

static double size_of(const json_t *term)
{
    return fabs(json_number_at(term, "contribution"));
}

static void show_terms(const json_t *terms, double rest, const char *other)
{
    double scale = fmax(LEAST_SCALE, fabs(rest));
    for (size_t t = 0; t < json_array_size(terms); t++)
        scale = fmax(scale, size_of(json_array_get(terms, t)));

    for (size_t t = 0; t < json_array_size(terms); t++) {
        const json_t *term = json_array_get(terms, t);
        if (size_of(term) < LEAST_SHOWN)
            continue;
        show_bar(label_of(term), json_number_at(term, "contribution"), scale);
        show_meaning(term, other);
    }
    show_part("other terms", rest, scale, "the smaller ones, and any about too few people");
}

void show_choice_terms(const json_t *choice)
{
    show_terms(json_object_get(choice, "terms"), json_number_at(choice, "rest"),
               json_object_get(choice, "difference") ? "the other" : TYPICAL);
}

static json_t *with_label(const json_t *sums, const char *label)
{
    for (size_t s = 0; s < json_array_size(sums); s++)
        if (g_str_equal(label_of(json_array_get(sums, s)), label))
            return json_array_get(sums, s);
    return NULL;
}

/* A sum keeps the details of its first term, which is its greatest. */
static json_t *sum_by_label(const json_t *terms)
{
    json_t *sums = json_array();
    for (size_t t = 0; t < json_array_size(terms); t++) {
        json_t *term = json_array_get(terms, t), *sum = with_label(sums, label_of(term));
        if (!sum) {
            json_array_append_new(sums, json_copy(term));
            continue;
        }
        double contribution =
            json_number_at(sum, "contribution") + json_number_at(term, "contribution");
        json_object_update_new(sum, json_pack("{sf sf}", "contribution", contribution, "more",
                                              json_number_at(sum, "more") + 1));
    }
    return sums;
}

static size_t largest(const json_t *terms)
{
    size_t best = 0;
    for (size_t t = 1; t < json_array_size(terms); t++)
        best = size_of(json_array_get(terms, t)) > size_of(json_array_get(terms, best)) ? t : best;
    return best;
}

void show_choice_outline(const json_t *choice)
{
    g_autoptr(json_t) sums = sum_by_label(json_object_get(choice, "terms"));
    g_autoptr(json_t) shown = json_array();
    double rest = json_number_at(choice, "score");
    while (json_array_size(sums) && json_array_size(shown) < BARS_IN_AN_OUTLINE) {
        size_t next = largest(sums);
        rest -= json_number_at(json_array_get(sums, next), "contribution");
        json_array_append(shown, json_array_get(sums, next));
        json_array_remove(sums, next);
    }
    show_terms(shown, rest, TYPICAL);
}
