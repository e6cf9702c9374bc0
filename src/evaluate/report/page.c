#include "evaluate/report/page.h"

#include "base/html.h"
#include "evaluate/report/charts.h"
#include "evaluate/report/systems.h"
#include "evaluate/report/tables.h"

/* Each follows the table with that id. */
static const struct {
    const char *table;
    Chart *draw;
} charts[] = {
    {"differences", chart_differences}, {"classes", chart_confusion},
    {"classes", chart_calibration},     {"reasons", chart_aspects},
    {"alignment", chart_structure},     {"tone", chart_tone},
};

static void add_verdict(GString *html, const json_t *verdict)
{
    html_add(html, "<section class='verdict'><h2>%s</h2><ul>", json_text_at(verdict, "headline"));
    const json_t *findings = json_object_get(verdict, "findings");
    for (size_t f = 0; f < json_array_size(findings); f++) {
        const json_t *finding = json_array_get(findings, f);
        const json_t *good = json_object_get(finding, "good");
        html_add(html, "<li class='%s'>%s",
                 json_is_null(good)   ? "unclear"
                 : json_is_true(good) ? "good"
                                      : "bad",
                 json_text_at(finding, "text"));
    }
    html_add(html, "</ul></section>\n");
}

static void add_rows(GString *html, const json_t *rows)
{
    html_add(html, "<div class='wide'><table class='figures'>");
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        html_add(html, "\n<tr>");
        for (size_t c = 0; c < json_array_size(row); c++) {
            const char *cell = json_string_value(json_array_get(row, c));
            if (r == 0 || c == 0)
                html_add(html, "<th scope='%s'>%s", r == 0 ? "col" : "row", cell);
            else
                html_add(html, "<td>%s", cell);
        }
    }
    html_add(html, "</table></div>\n");
}

static void add_table(GString *html, const json_t *table, const json_t *report)
{
    html_add(html, "<section id='%s'><h2>%s</h2><p class='note'>%s</p>", json_text_at(table, "id"),
             json_text_at(table, "title"), json_text_at(table, "note"));
    add_rows(html, json_object_get(table, "rows"));

    g_autoptr(GPtrArray) systems = systems_in_order(report);
    html_add(html, "<div class='charts'>");
    for (size_t c = 0; c < G_N_ELEMENTS(charts); c++)
        if (g_str_equal(charts[c].table, json_text_at(table, "id")))
            charts[c].draw(html, report, systems->pdata[0]);
    html_add(html, "</div></section>\n");
}

static void add_examples(GString *html, const json_t *examples)
{
    html_add(html,
             "<section><h2>Sample explanations</h2><p class='note'>The first few test rows of "
             "each predicted sentiment, in a random order.</p>");
    for (size_t e = 0; e < json_array_size(examples); e++) {
        const json_t *example = json_array_get(examples, e);
        const char *sentiment = json_text_at(example, "sentiment");
        html_add(
            html, "<blockquote class='%s'><p>%s<p class='note'>Predicted %s; the user gave %.3g.",
            sentiment, json_text_at(example, "text"), sentiment, json_number_at(example, "rating"));
        const json_t *reasons = json_object_get(example, "reasons");
        for (size_t r = 0; r < json_array_size(reasons); r++)
            html_add(html, "%s %s&nbsp;%+.2f",
                     r ? "," : " Reasons:", json_text_at(json_array_get(reasons, r), "name"),
                     json_number_at(json_array_get(reasons, r), "contribution"));
        html_add(html, "</blockquote>\n");
    }
    html_add(html, "</section>\n");
}

static void add_missing(GString *html, json_t *missing)
{
    html_add(html, "<section><h2>Not measured</h2><ul>");
    const char *measure = NULL;
    json_t *reason = NULL;
    json_object_foreach (missing, measure, reason)
        html_add(html, "<li><code>%s</code>: %s.", measure, json_string_value(reason));
    html_add(html, "</ul></section>\n");
}

char *page_of(const json_t *report, const char *title)
{
    GString *html = html_begin((const char *[]){"src/evaluate/report/page.css", NULL});
    html_add(html, "<title>Evaluation of %s</title>\n<main><h1>Evaluation of %s</h1>", title,
             title);
    g_autofree char *caption = tables_caption(report);
    if (caption)
        html_add(html, "<p class='note'>%s</p>\n", caption);
    if (json_object_get(report, "verdict"))
        add_verdict(html, json_object_get(report, "verdict"));

    g_autoptr(json_t) tables = tables_of(report);
    for (size_t t = 0; t < json_array_size(tables); t++)
        add_table(html, json_array_get(tables, t), report);
    if (json_object_get(report, "examples"))
        add_examples(html, json_object_get(report, "examples"));
    if (json_object_size(json_object_get(report, "missing")) > 0)
        add_missing(html, json_object_get(report, "missing"));
    html_add(html, "</main>\n");
    return g_string_free_and_steal(html);
}
