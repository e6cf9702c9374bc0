#include "cli/show.h"

#include "cli/show_choice.h"
#include "cli/terminal.h"

#include <math.h>

enum { TRAITS_SHOWN = 4 };
enum { NAME_WIDTH = 20, BAR_WIDTH = 6, REMARKS_AT = 2 + NAME_WIDTH + 7 + 2 * BAR_WIDTH + 3 };

/* So that small contributions look small even when there are no large ones. */
static const double LEAST_SCALE = 0.2;

static void show_cells(Style style, int filled, bool leftward)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    for (int c = 0; c < BAR_WIDTH; c++)
        g_string_append(cells, (leftward ? BAR_WIDTH - 1 - c : c) < filled ? "█" : " ");
    say(style, "%s", cells->str);
}

void show_bar(const char *name, double value, double scale)
{
    int filled = fabs(value) < LEAST_SHOWN ? 0 : (int)ceil(BAR_WIDTH * fabs(value) / scale);
    say(PLAIN, "  ");
    say_padded(PLAIN, NAME_WIDTH, name);
    say(PLAIN, " %+5.*f ", fabs(value) < 9.995 ? 2 : 1, filled ? value : 0.0);
    show_cells(RED, value < 0 ? filled : 0, true);
    say(DIM, "│");
    show_cells(GREEN, value > 0 ? filled : 0, false);
    say(PLAIN, "  ");
}

void show_quote(const char *who, const char *quote)
{
    if (!quote)
        return;
    g_autofree char *line = g_strdup_printf("%s\"%s\"", who, quote);
    say_wrapped(DIM, REMARKS_AT, line);
}

void show_votes(const json_t *counts)
{
    say(PLAIN, "%.0f for, %.0f against", json_number_at(counts, "praise"),
        json_number_at(counts, "complaints"));
}

static void show_link(const json_t *reason)
{
    double mentions = json_number_at(json_object_get(reason, "user"), "mentions");
    if (json_text_is(reason, "link", "stated"))
        say(PLAIN, "you asked for it");
    else if (mentions > 2)
        say(PLAIN, "you raised it %.0f times", mentions);
    else if (mentions > 0)
        say(PLAIN, "you raised it %s", mentions == 1 ? "once" : "twice");
    else
        say(PLAIN, "you never raised it");
}

static void show_support(const json_t *reason)
{
    const json_t *item = json_object_get(reason, "item");
    bool has_feature = json_text_at(reason, "feature") != NULL;
    if (json_flag_at(reason, "supposed"))
        say(YELLOW, "as supposed");
    else if (has_feature)
        show_votes(item);
    if (json_text_at(reason, "need")) {
        say(PLAIN, "%s", has_feature ? "; " : "");
        show_link(reason);
    }
    say(PLAIN, "\n");
    show_quote("", json_text_at(item, "quote"));
    show_quote("you: ", json_text_at(json_object_get(reason, "user"), "quote"));
}

void show_part(const char *name, double value, double scale, const char *meaning)
{
    if (fabs(value) < LEAST_SHOWN)
        return;
    show_bar(name, value, scale);
    say(DIM, "%s\n", meaning);
}

static double scale_of(const json_t *reasons, double a, double b, double c)
{
    double largest = fabs(json_number_at(json_array_get(reasons, 0), "contribution"));
    return fmax(fmax(LEAST_SCALE, largest), fmax(fabs(a), fmax(fabs(b), fabs(c))));
}

static void show_reasons(const json_t *explanation)
{
    const json_t *reasons = json_object_get(explanation, "reasons");
    const json_t *overall = json_object_get(explanation, "overall");
    double user = json_number_at(overall, "user");
    double item = json_number_at(overall, "item");
    double rest = json_number_at(explanation, "rest");
    double scale = scale_of(reasons, user, item, rest);

    for (size_t r = 0; r < json_array_size(reasons); r++) {
        const json_t *reason = json_array_get(reasons, r);
        show_bar(json_text_at(reason, "name"), json_number_at(reason, "contribution"), scale);
        show_support(reason);
    }
    show_part("other aspects", rest, scale, "too small or too uncertain to cite");
    show_part("the item overall", item, scale, "its ratings, beyond what the aspects explain");
    show_part("the user overall", user, scale, user > 0 ? "rates generously" : "rates strictly");
}

/* Starts a line like a bar's, with the tone in words where the bar would be. */
static void show_tone(const char *name, const json_t *about)
{
    bool praised = json_text_is(about, "tone", "praise"),
         faulted = json_text_is(about, "tone", "fault");
    int overflow = (int)MAX(0, g_utf8_strlen(name, -1) - NAME_WIDTH);
    say(PLAIN, "  ");
    say_padded(PLAIN, NAME_WIDTH, name);
    say(praised   ? GREEN
        : faulted ? RED
                  : DIM,
        "  %-*s ", MAX(0, REMARKS_AT - NAME_WIDTH - 5 - overflow),
        praised   ? "praised"
        : faulted ? "faulted"
                  : "mentioned");
}

static void show_evidence(const json_t *evidence)
{
    if (json_array_size(evidence))
        say(DIM, "  Also said by reviewers, though no reason for this score:\n");
    for (size_t e = 0; e < json_array_size(evidence); e++) {
        const json_t *said = json_array_get(evidence, e);
        show_tone(json_text_at(said, "name"), said);
        show_support(said);
    }
}

static void show_traits(const json_t *traits)
{
    if (json_array_size(traits))
        say(DIM, "  What sets it apart:\n");
    for (size_t t = 0; t < MIN(json_array_size(traits), TRAITS_SHOWN); t++) {
        const json_t *trait = json_array_get(traits, t);
        show_tone(json_text_at(trait, "trait"), trait);
        say(PLAIN, "in %.0f reviews\n", json_number_at(trait, "reviews"));
        show_quote("", json_text_at(trait, "quote"));
    }
}

static void show_item(const json_t *about)
{
    const char *name = json_text_at(about, "item_name");
    say_padded(BOLD, 0, name ? name : json_text_at(about, "item"));
    if (name && !json_text_is(about, "item", name)) {
        g_autofree char *id = g_strdup_printf(" (%s)", json_text_at(about, "item"));
        say_padded(DIM, 0, id);
    }
}

static void show_verdict(const json_t *explanation)
{
    const char *sentiment = json_text_at(explanation, "sentiment");
    Style style = json_text_is(explanation, "sentiment", "neutral")    ? YELLOW
                  : json_text_is(explanation, "sentiment", "positive") ? GREEN
                                                                       : RED;
    say(style, "%s", sentiment);
    say(PLAIN, " (%.0f%%), ",
        100 * json_number_at(json_object_get(explanation, "probabilities"), sentiment));
    if (json_text_is(explanation, "method", "paper"))
        say(PLAIN, "margin %.2f", json_number_at(explanation, "score"));
    else
        say(PLAIN, "%.2f stars", json_number_at(explanation, "score"));
}

/* A project of events alone predicts none. */
static bool has_rating(const json_t *explanation)
{
    return !json_is_false(json_object_get(json_object_get(explanation, "known"), "ratings"));
}

static void show_unknowns(const json_t *explanation)
{
    const json_t *known = json_object_get(explanation, "known");
    if (!json_flag_at(known, "item"))
        say(YELLOW, "  Unknown item: this rests on the user's habits alone.\n");
    else if (json_text_at(explanation, "user") && !json_flag_at(known, "user"))
        say(YELLOW, "  Unknown user: this is the answer for a stranger.\n");
    if (!has_rating(explanation))
        say(YELLOW,
            "  The project has no ratings, so it cannot say how well the item will be liked.\n");
}

static void show_what_if(const json_t *what_if)
{
    const json_t *changes = json_object_get(what_if, "changes");
    for (size_t c = 0; c < json_array_size(changes); c++) {
        const json_t *change = json_array_get(changes, c);
        say(YELLOW, "  What if \"%s\" ", json_text_at(change, "name"));
        if (json_is_null(json_object_get(change, "tone")))
            say(YELLOW, "did not count\n");
        else
            say(YELLOW, "had a tone of %+.2f\n", json_number_at(change, "tone"));
    }
    if (what_if)
        say(YELLOW, "  The score was %.2f, and would move by %+.2f.\n",
            json_number_at(what_if, "before"), json_number_at(what_if, "change"));
}

static void show_versus(const json_t *versus, bool rated)
{
    const json_t *reasons = json_object_get(versus, "reasons");
    double overall = json_number_at(versus, "overall");
    double rest = json_number_at(versus, "rest");
    double scale = scale_of(reasons, overall, rest, 0);
    say(PLAIN, "\nAgainst ");
    show_item(versus);
    if (rated)
        say(PLAIN, ": %+.2f stars", json_number_at(versus, "difference"));
    say(PLAIN, "\n");
    say_wrapped(BOLD, 2, json_text_at(versus, "text"));
    say(PLAIN, "\n");

    for (size_t r = 0; r < json_array_size(reasons); r++) {
        const json_t *reason = json_array_get(reasons, r);
        show_bar(json_text_at(reason, "name"), json_number_at(reason, "contribution"), scale);
        show_votes(json_object_get(reason, "item"));
        say(PLAIN, "; there, ");
        show_votes(json_object_get(reason, "other"));
        say(PLAIN, "\n");
    }
    show_part("other aspects", rest, scale, "too small or too uncertain to cite");
    show_part("the items overall", overall, scale, "their ratings, beyond the aspects");

    const json_t *choice = json_object_get(versus, "choice");
    if (choice) {
        say(PLAIN, "\n  In the order of a list: %+.2f\n", json_number_at(choice, "difference"));
        show_choice_terms(choice);
    }
}

void show_needs(const json_t *explanation)
{
    const json_t *needs = json_object_get(explanation, "needs");
    const json_t *matched = json_object_get(needs, "matched");
    const json_t *unmatched = json_object_get(needs, "unmatched");
    for (size_t m = 0; m < json_array_size(matched); m++)
        say(DIM, "Took \"%s\" as %s.\n", json_text_at(json_array_get(matched, m), "phrase"),
            json_text_at(json_array_get(matched, m), "name"));
    for (size_t u = 0; u < json_array_size(unmatched); u++)
        say(YELLOW, "No aspect matches \"%s\".\n", json_string_value(json_array_get(unmatched, u)));
    if (json_array_size(matched) && !json_flag_at(needs, "in_score"))
        say(DIM, "These ratings give no sign that stated needs count, so needs set the order of "
                 "items and not their scores.\n");
    else if (json_array_size(matched) && json_text_is(needs, "order", "needs"))
        say(DIM, "Stated needs count for more in the order of items than in their scores.\n");
    if (needs)
        say(PLAIN, "\n");
}

static void show_caption(const json_t *explanation, int indent)
{
    if (json_text_at(explanation, "caption"))
        say_wrapped(GREEN, indent, json_text_at(explanation, "caption"));
}

static void show_heading(const json_t *explanation)
{
    show_item(explanation);
    if (json_text_at(explanation, "user")) {
        say(PLAIN, " for ");
        say_padded(PLAIN, 0, json_text_at(explanation, "user"));
    }
    if (has_rating(explanation)) {
        say(PLAIN, ": ");
        show_verdict(explanation);
        say(DIM, " from a baseline of %.2f", json_number_at(explanation, "baseline"));
    }
    say(PLAIN, "\n");
}

void show_explanation(const json_t *explanation)
{
    show_heading(explanation);
    show_unknowns(explanation);
    show_what_if(json_object_get(explanation, "what_if"));
    show_caption(explanation, 2);
    say_wrapped(BOLD, 2, json_text_at(explanation, "text"));
    say(PLAIN, "\n");
    show_reasons(explanation);
    show_evidence(json_object_get(explanation, "evidence"));
    show_traits(json_object_get(explanation, "traits"));

    const json_t *choice = json_object_get(explanation, "choice");
    if (choice) {
        say(DIM, "  Its choice score, by which lists are ordered, is %.2f:\n",
            json_number_at(choice, "score"));
        show_choice_terms(choice);
    }
    if (json_object_get(explanation, "versus"))
        show_versus(json_object_get(explanation, "versus"), has_rating(explanation));
}

void show_brief_recommendation(const json_t *entry)
{
    say(PLAIN, "%2.0f. ", json_number_at(entry, "rank"));
    show_item(entry);
    if (json_text_at(entry, "caption"))
        say(PLAIN, ": %s", json_text_at(entry, "caption"));
    say(PLAIN, "\n");
}

void show_recommendation(const json_t *explanation)
{
    double reviews = json_number_at(json_object_get(explanation, "reviews"), "item");
    say(PLAIN, "%2.0f. ", json_number_at(explanation, "rank"));
    show_item(explanation);
    if (has_rating(explanation)) {
        say(PLAIN, ": ");
        show_verdict(explanation);
        say(DIM, ", %.0f review%s", reviews, reviews == 1 ? "" : "s");
    }
    say(PLAIN, "\n");
    show_caption(explanation, 4);
    say_wrapped(PLAIN, 4, json_text_at(explanation, "text"));

    const json_t *choice = json_object_get(explanation, "choice");
    if (choice) {
        show_choice_outline(choice);
        say(PLAIN, "\n");
    }
}
