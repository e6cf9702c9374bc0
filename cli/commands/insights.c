#include "cli/ask.h"
#include "cli/terminal.h"

enum { NAME_WIDTH = 28, CHANGES_SHOWN = 10, MONTHS_SHOWN = 12, QUOTE_INDENT = 6, CELL_WIDTH = 12 };

static const char *name_of(const json_t *entry)
{
    const char *name = json_text_at(entry, "item_name");
    return name ? name : json_text_at(entry, "item");
}

/* Cut to the width, so that a table keeps its columns. */
static void show_cell(Style style, int width, const char *text)
{
    g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), width - 2));
    g_autofree char *cut = g_strconcat(start, "…", NULL);
    say_padded(style, width, g_utf8_strlen(text, -1) < width ? text : cut);
}

static void show_sentences(Style style, const json_t *sentences)
{
    for (size_t s = 0; s < json_array_size(sentences); s++)
        say_wrapped(style, 0, json_string_value(json_array_get(sentences, s)));
}

static void show_topic(const json_t *topic, Style style)
{
    say(PLAIN, "  ");
    show_cell(style, NAME_WIDTH, json_text_at(topic, "topic"));
    say(PLAIN, "%7.0f %5.0f%%  %+5.2f", json_number_at(topic, "reviews"),
        100 * json_number_at(topic, "share"), json_number_at(topic, "stars"));
    const json_t *interval = json_object_get(topic, "interval");
    if (json_is_array(interval))
        say(DIM, " (%+.2f to %+.2f)", json_number_value(json_array_get(interval, 0)),
            json_number_value(json_array_get(interval, 1)));
    say(PLAIN, "\n");
    const char *quote = json_string_value(json_array_get(json_object_get(topic, "quotes"), 0));
    g_autofree char *line = quote ? g_strdup_printf("\"%s\"", quote) : NULL;
    if (line)
        say_wrapped(DIM, QUOTE_INDENT, line);
}

static void show_topics(const json_t *topics, const char *title, Style style)
{
    if (json_array_size(topics))
        say(BOLD, "\n%-*sReviews  Share  Stars\n", 2 + NAME_WIDTH, title);
    for (size_t t = 0; t < json_array_size(topics); t++)
        show_topic(json_array_get(topics, t), style);
}

static void show_changes(const json_t *answer, size_t most)
{
    const json_t *changes = json_object_get(answer, "changes");
    size_t count = json_array_size(changes);
    say(BOLD, "\nChanges\n");
    if (count == 0)
        say(PLAIN, "  None stands out from chance.\n");
    for (size_t c = 0; c < MIN(count, most); c++) {
        const json_t *change = json_array_get(changes, c);
        bool fell = json_number_at(change, "after") < json_number_at(change, "before");
        say(DIM, "  %s  ", json_text_at(change, "date"));
        say_padded(json_text_is(change, "kind", "topic") ? YELLOW
                   : fell                                ? RED
                                                         : GREEN,
                   0, name_of(change));
        say(PLAIN, "\n");
        say_wrapped(PLAIN, QUOTE_INDENT, json_text_at(change, "text"));
    }
    if (count > most)
        say(DIM, "  and %zu more; -n shows them\n", count - most);
}

static void show_trend(const json_t *trend)
{
    size_t count = json_array_size(trend);
    say(BOLD, "\n%-*sReviews Rating\n", 2 + NAME_WIDTH,
        count > MONTHS_SHOWN ? "The latest months" : "By month");
    for (size_t m = count - MIN(count, MONTHS_SHOWN); m < count; m++) {
        const json_t *month = json_array_get(trend, m);
        double rating = json_number_at(month, "rating");
        say(PLAIN, "  %-*s%7.0f %6.1f  ", NAME_WIDTH, json_text_at(month, "month"),
            json_number_at(month, "reviews"), rating);
        for (int cell = 0; cell < (int)(4 * rating + 0.5); cell++)
            say(DIM, "█");
        say(PLAIN, "\n");
    }
}

static void show_totals(const char *name, const json_t *entry)
{
    say(PLAIN, "  ");
    show_cell(PLAIN, NAME_WIDTH, name);
    say(PLAIN, "%7.0f %6.1f  ", json_number_at(entry, "reviews"), json_number_at(entry, "rating"));
}

static void show_complaint(const json_t *complaint)
{
    if (json_is_object(complaint))
        say(RED, "%s (%.0f)", json_text_at(complaint, "topic"),
            json_number_at(complaint, "reviews"));
}

static void show_items(const json_t *items)
{
    say(BOLD, "\n%-*sReviews Rating  Main complaint\n", 2 + NAME_WIDTH, "The lowest rated now");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i), *lately = json_object_get(item, "lately");
        show_totals(name_of(item), item);
        show_complaint(json_object_get(item, "complaint"));
        if (json_is_object(lately))
            say(YELLOW, "  %.1f since %.7s", json_number_at(lately, "rating"),
                json_text_at(lately, "since"));
        if (json_text_at(item, "item_name"))
            say(DIM, "  --item %s", json_text_at(item, "item"));
        say(PLAIN, "\n");
    }
}

static void show_groups(const json_t *groups, const char *by)
{
    g_autofree char *title = g_strconcat("By ", by, NULL);
    say(PLAIN, "\n");
    show_cell(BOLD, 2 + NAME_WIDTH, title);
    say(BOLD, "Reviews Rating  ");
    const json_t *topics = json_object_get(json_array_get(groups, 0), "compared");
    size_t columns = MIN(json_array_size(topics), 3);
    for (size_t t = 0; t < columns; t++)
        show_cell(BOLD, CELL_WIDTH, json_text_at(json_array_get(topics, t), "topic"));
    say(BOLD, "Main complaint\n");
    for (size_t g = 0; g < json_array_size(groups); g++) {
        const json_t *group = json_array_get(groups, g);
        show_totals(json_text_at(group, "value") ? json_text_at(group, "value") : "(not given)",
                    group);
        for (size_t t = 0; t < columns; t++)
            say(PLAIN, "%3.0f%-*s",
                100 *
                    json_number_at(json_array_get(json_object_get(group, "compared"), t), "share"),
                CELL_WIDTH - 3, "%");
        show_complaint(json_array_get(json_object_get(group, "complaints"), 0));
        say(PLAIN, "\n");
    }
}

static void show(const json_t *answer, const fire_options *options)
{
    say_wrapped(BOLD, 0, json_text_at(answer, "title"));
    say(PLAIN, "%s.\n\n", json_text_at(answer, "extent"));
    show_sentences(PLAIN, json_object_get(answer, "headlines"));
    show_sentences(YELLOW, json_object_get(answer, "notes"));
    if (json_array_size(json_object_get(answer, "groups")))
        show_groups(json_object_get(answer, "groups"), json_text_at(answer, "by"));
    show_topics(json_object_get(answer, "complaints"), "Complaints", RED);
    show_topics(json_object_get(answer, "praise"), "Praise", GREEN);
    if (json_array_size(json_object_get(answer, "trend"))) {
        show_changes(answer, options_given(options, OPT_TOP)
                                 ? (size_t)options_integer(options, OPT_TOP)
                                 : CHANGES_SHOWN);
        show_trend(json_object_get(answer, "trend"));
    }
    if (json_array_size(json_object_get(answer, "items")) > 1)
        show_items(json_object_get(answer, "items"));
    if (json_number_at(answer, "reviews"))
        say(DIM,
            "\nStars: the rating, less what it is without those reviews. To read them, use\n"
            "`fire reviews` with the same options and --topic TOPIC --tone complaint|praise.\n");
}

static bool run(const Call *call, fire_error **err)
{
    const char *files[] = {options_text(call->options, OPT_OUTPUT),
                           options_text(call->options, OPT_HTML)};
    g_autoptr(json_t) answer = ask(
        call, call->arguments[0], "insights",
        json_pack("{ss? ss?}", "item", options_text(call->options, OPT_ITEM), "output", files[0]),
        err);
    if (!answer)
        return false;
    if (options_switch(call->options, OPT_JSON))
        say_json(answer);
    else
        show(answer, call->options);
    for (size_t f = 0; f < G_N_ELEMENTS(files); f++)
        if (files[f])
            remark(PLAIN, "Wrote %s.\n", files[f]);
    return true;
}

const Command insights_command = {
    .name = "insights",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "Show what people complain about and praise, and what has changed",
    .examples = "  fire insights shop.fire\n"
                "  fire insights shop.fire --item h1 --since 2025\n"
                "  fire insights shop.fire --filter category=cables --by brand\n"
                "  fire insights shop.fire --html report.html -o tables.xlsx\n",
    .use = FOR_INSIGHTS,
    .run = run,
};
