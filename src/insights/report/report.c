#include "insights/report/report.h"

#include "base/html.h"
#include "insights/period.h"
#include "insights/report/trend_chart.h"
#include "insights/sentences.h"

#include <math.h>

enum { CHANGES_SHOWN = 12, QUOTES_SHOWN = 2, GROUPS_SHOWN = 30 };

static void add_count(GString *html, const char *tag, const json_t *entry, const char *key)
{
    g_autofree char *count = count_in_words(json_number_at(entry, key));
    html_add(html, "<%s>%s</%s>", tag, count, tag);
}

static void add_heading(GString *html, const json_t *answer)
{
    const char *title = json_text_at(answer, "title");
    html_add(html,
             "<title>What reviewers say: %s</title>\n<body class='report'><main class='view'>",
             title);
    html_add(
        html,
        "<div class='heading'><p class='quiet'>What reviewers say</p><h1 dir='auto'>%s</h1><p class='quiet'>",
        title);
    html_add(html, "%s</p></div>\n", json_text_at(answer, "extent"));
    const json_t *notes = json_object_get(answer, "notes");
    for (size_t n = 0; n < json_array_size(notes); n++)
        html_add(html, "<p class='note'>%s</p>", json_string_value(json_array_get(notes, n)));
}

static void add_headlines(GString *html, const json_t *headlines)
{
    html_add(html, "<section class='panel'><h2>In short</h2><ul class='headlines'>");
    for (size_t h = 0; h < json_array_size(headlines); h++)
        html_add(html, "<li class='sentence'>%s", json_string_value(json_array_get(headlines, h)));
    html_add(html, "</ul></section>\n");
}

static void add_changes(GString *html, const json_t *answer)
{
    const json_t *changes = json_object_get(answer, "changes");
    size_t count = json_array_size(changes);
    html_add(html, "<section class='panel'><h2>What changed</h2><ul class='entries'>");
    for (size_t c = 0; c < MIN(count, CHANGES_SHOWN); c++) {
        const json_t *change = json_array_get(changes, c);
        double before = json_number_at(change, "before"), after = json_number_at(change, "after");
        bool moved = json_text_is(change, "kind", "rating");
        html_add(html, "<li class='change'><span class='move %s'>%.1f → %.1f</span><p>",
                 !moved           ? "neutral"
                 : after < before ? "down"
                                  : "up",
                 before, after);
        if (!json_text_at(answer, "item"))
            html_add(html, "<b dir='auto'>%s</b><br>", insights_item_name(change));
        html_add(html, "%s</p>", json_text_at(change, "text"));
    }
    html_add(html, "</ul>");
    if (count == 0 || count > CHANGES_SHOWN)
        html_add(html,
                 count ? "<p class='quiet'>There are %zu more, which are smaller or older.</p>"
                       : "<p class='quiet'>No change stands out from chance.</p>",
                 count - CHANGES_SHOWN);
    html_add(html, "</section>\n");
}

static void add_topic_words(GString *html, const json_t *topic)
{
    html_add(html, "<th scope='row'><span class='label topic' dir='auto'>%s</span>",
             json_text_at(topic, "topic"));
    html_add(html, "<span class='detail'>");
    const json_t *phrases = json_object_get(topic, "phrases");
    for (size_t p = 0, shown = 0; p < json_array_size(phrases); p++) {
        const char *phrase = json_string_value(json_array_get(phrases, p));
        if (!strstr(json_text_at(topic, "topic"), phrase))
            html_add(html, "%s%s", shown++ ? ", " : "", phrase);
    }
    html_add(html, "</span>");
    const json_t *quotes = json_object_get(topic, "quotes");
    for (size_t q = 0; q < MIN(json_array_size(quotes), QUOTES_SHOWN); q++)
        html_add(html, "<blockquote><q dir='auto'>%s</q></blockquote>",
                 json_string_value(json_array_get(quotes, q)));
}

static void add_topic(GString *html, const json_t *topic, const json_t *trend, double most)
{
    html_add(html, "\n<tr>");
    add_topic_words(html, topic);
    html_add(html, "<td>");
    add_count(html, "b", topic, "reviews");
    html_add(html,
             " <span class='quiet'>(%.0f%%)</span><div class='balance' style='--fill:%.0fe-2'>"
             "<span style='--part:1'></span></div>",
             100 * json_number_at(topic, "share"), 100 * json_number_at(topic, "reviews") / most);
    html_add(html, "<td><b>%+.2f</b>", json_number_at(topic, "stars"));
    const json_t *interval = json_object_get(topic, "interval");
    if (json_is_array(interval))
        html_add(html, "<span class='detail'>%+.2f to %+.2f</span>",
                 json_number_value(json_array_get(interval, 0)),
                 json_number_value(json_array_get(interval, 1)));
    if (json_array_size(trend) > 1) {
        html_add(html, "<td class='minor'>");
        chart_share(html, trend, topic);
    }
}

static void add_topics(GString *html, const json_t *answer, const char *key, const char *title)
{
    const json_t *topics = json_object_get(answer, key), *trend = json_object_get(answer, "trend");
    if (json_array_size(topics) == 0)
        return;
    double most = 1;
    for (size_t t = 0; t < json_array_size(topics); t++)
        most = fmax(most, json_number_at(json_array_get(topics, t), "reviews"));
    html_add(html,
             "<section class='panel %s'><h2>%s</h2><div class='wide'><table class='list topics'>"
             "<thead><tr><th>Topic<th>Reviews<th>Stars",
             g_str_equal(key, "praise") ? "up" : "down", title);
    html_add(html, json_array_size(trend) > 1 ? "<th class='minor'>Over time<tbody>" : "<tbody>");
    for (size_t t = 0; t < json_array_size(topics); t++)
        add_topic(html, json_array_get(topics, t), trend, most);
    html_add(html, "</table></div></section>\n");
}

static void add_row_start(GString *html, const char *name, const json_t *entry)
{
    html_add(html, "\n<tr><th scope='row' dir='auto'>%s", name);
    add_count(html, "td", entry, "reviews");
    const json_t *lately = json_object_get(entry, "lately");
    if (!json_is_object(lately)) {
        html_add(html, "<td><b>%.1f</b>", json_number_at(entry, "rating"));
        return;
    }
    g_autofree char *month = month_in_words(month_of_text(json_text_at(lately, "since")));
    html_add(html, "<td><b>%.1f</b><span class='detail'>since %s; %.1f overall</span>",
             json_number_at(lately, "rating"), month, json_number_at(entry, "rating"));
}

static void add_complaint_cell(GString *html, const json_t *complaint)
{
    html_add(html, "<td class='words'>");
    if (json_is_object(complaint))
        html_add(html, "%s <span class='quiet'>(%.0f)</span>", json_text_at(complaint, "topic"),
                 json_number_at(complaint, "reviews"));
}

static void add_items(GString *html, const json_t *items)
{
    html_add(
        html,
        "<section class='panel'><h2>The lowest rated now</h2><div class='wide'><table class='list'><thead>"
        "<tr><th>Item<th>Reviews<th>Rating<th class='words'>Main complaint<tbody>");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        add_row_start(html, insights_item_name(item), item);
        add_complaint_cell(html, json_object_get(item, "complaint"));
    }
    html_add(html, "</table></div></section>\n");
}

static void add_groups(GString *html, const json_t *groups, const char *by)
{
    html_add(
        html,
        "<section class='panel down'><h2>By %s</h2><p class='detail'>The share of each group’s "
        "reviews that make each complaint.</p><div class='wide'><table class='list'><thead>"
        "<tr><th>%s<th>Reviews<th>Rating<th class='words'>Main complaint",
        by, by);
    const json_t *topics = json_object_get(json_array_get(groups, 0), "compared");
    for (size_t t = 0; t < json_array_size(topics); t++)
        html_add(html, "<th>%s", json_text_at(json_array_get(topics, t), "topic"));
    html_add(html, "<tbody>");
    for (size_t g = 0; g < MIN(json_array_size(groups), GROUPS_SHOWN); g++) {
        const json_t *group = json_array_get(groups, g);
        add_row_start(html, group_name(group), group);
        add_complaint_cell(html, json_array_get(json_object_get(group, "complaints"), 0));
        for (size_t t = 0; t < json_array_size(topics); t++) {
            double share =
                json_number_at(json_array_get(json_object_get(group, "compared"), t), "share");
            html_add(html, "<td class='heat' style='--share:%.0fe-2'>%.0f%%", 100 * share,
                     100 * share);
        }
    }
    html_add(html, "</table></div>");
    if (json_array_size(groups) > GROUPS_SHOWN)
        html_add(html, "<p class='quiet'>These are the largest %d.</p>", GROUPS_SHOWN);
    html_add(html, "</section>\n");
}

static void add_guide(GString *html)
{
    html_add(
        html,
        "<p class='detail'><b>How to read this.</b> “Stars” is how far the rating lies from "
        "what it is without the reviews that raise a topic, and the range below it is what "
        "chance allows. It describes, and proves no cause. A change is listed only if it is "
        "too large to be chance, given how many items were checked. A program read the "
        "reviews, so it will have missed or misread some. Quotes are reviewers’ own words.</p>");
}

char *insights_report(const json_t *answer)
{
    GString *html =
        html_begin((const char *[]){"web/style.css", "web/charts.css", "web/insights.css", NULL});
    add_heading(html, answer);
    if (json_array_size(json_object_get(answer, "headlines")))
        add_headlines(html, json_object_get(answer, "headlines"));
    const json_t *trend = json_object_get(answer, "trend");
    if (json_array_size(json_object_get(answer, "groups")))
        add_groups(html, json_object_get(answer, "groups"), json_text_at(answer, "by"));
    if (json_array_size(trend) > 1) {
        html_add(html, "<section class='panel'><h2>The rating over time</h2>");
        chart_ratings(html, trend,
                      json_text_at(answer, "item") ? json_object_get(answer, "changes") : NULL);
        html_add(html, "</section>\n");
    }
    if (json_array_size(trend))
        add_changes(html, answer);
    if (json_array_size(json_object_get(answer, "items")) > 1)
        add_items(html, json_object_get(answer, "items"));
    add_topics(html, answer, "complaints", "What people complain about");
    add_topics(html, answer, "praise", "What people praise");
    add_guide(html);
    html_add(html, "</main>\n");
    return g_string_free_and_steal(html);
}
