#include "evaluate/report/charts.h"

#include "base/html.h"
#include "data/reviews.h"
#include "evaluate/report/report.h"
#include "evaluate/report/systems.h"

#include <math.h>

enum { WIDTH = 440, HEIGHT = 300, RIGHT = WIDTH - 16, TOP = 12, BOTTOM = HEIGHT - 46 };
enum { MOST_ASPECTS_SHOWN = 15 };

static const json_t *system_part(const json_t *report, const char *system, const char *key)
{
    return json_object_get(json_object_get(json_object_get(report, "systems"), system), key);
}

/* Plots */

typedef struct {
    double least, most;
    const char *label; /* NULL for an axis with no scale. */
} Axis;

typedef struct {
    GString *html;
    const char *caption;
    Axis x, y;
    int left;
} Plot;

static double across(const Plot *plot, double x)
{
    double share = (x - plot->x.least) / (plot->x.most - plot->x.least);
    return plot->left + CLAMP(share, 0, 1) * (RIGHT - plot->left);
}

static double down(const Plot *plot, double y)
{
    return BOTTOM - (y - plot->y.least) / (plot->y.most - plot->y.least) * (BOTTOM - TOP);
}

static void draw_line(const Plot *plot, const char *class, double x1, double y1, double x2,
                      double y2)
{
    html_add(plot->html, "<line class='%s' x1='%.1f' y1='%.1f' x2='%.1f' y2='%.1f'/>", class,
             across(plot, x1), down(plot, y1), across(plot, x2), down(plot, y2));
}

static void draw_dot(const Plot *plot, const char *class, double x, double y, double radius)
{
    html_add(plot->html, "<circle class='%s' cx='%.1f' cy='%.1f' r='%.1f'/>", class,
             across(plot, x), down(plot, y), radius);
}

static void label_row(const Plot *plot, double y, const char *label)
{
    html_add(plot->html, "<text class='end' x='%d' y='%.1f'>%s</text>", plot->left - 8,
             down(plot, y) + 4, label);
}

static void plot_open(const Plot *plot)
{
    html_add(plot->html, "<figure><figcaption>%s</figcaption>", plot->caption);
    html_add(plot->html, "<svg viewBox='0 0 %d %d' role='img' aria-label='%s'>", WIDTH, HEIGHT,
             plot->caption);
    for (int tick = 0; tick <= 4; tick++) {
        double x = plot->x.least + tick * (plot->x.most - plot->x.least) / 4;
        double y = plot->y.least + tick * (plot->y.most - plot->y.least) / 4;
        draw_line(plot, "grid", x, plot->y.least, x, plot->y.most);
        html_add(plot->html, "<text x='%.1f' y='%d'>%.3g</text>", across(plot, x), BOTTOM + 18, x);
        if (plot->y.label) {
            g_autofree char *number = g_strdup_printf("%g", y);
            draw_line(plot, "grid", plot->x.least, y, plot->x.most, y);
            label_row(plot, y, number);
        }
    }
    html_add(plot->html, "<text x='%d' y='%d'>%s</text>", (plot->left + RIGHT) / 2, HEIGHT - 8,
             plot->x.label);
    if (plot->y.label)
        html_add(plot->html, "<text transform='translate(12 %d) rotate(-90)'>%s</text>",
                 (TOP + BOTTOM) / 2, plot->y.label);
}

static void plot_close(const Plot *plot)
{
    html_add(plot->html, "</svg></figure>\n");
}

/* The next of 1, 2 or 5 times a power of ten. */
static double round_up(double value)
{
    double unit = pow(10, floor(log10(value)));
    return unit * (value <= 2 * unit ? 2 : value <= 5 * unit ? 5 : 10);
}

static void plot_differences(GString *html, const json_t *report, const char *measure,
                             const char *caption, const char *label)
{
    static const char *const baselines[] = {"placebo", "mf", "bias"};
    double reach = 0;
    for (size_t r = 0; r < G_N_ELEMENTS(baselines); r++) {
        Interval gap = report_difference(report, baselines[r], measure);
        reach = fmax(reach, fmax(-gap.low, gap.high));
    }
    if (reach == 0)
        return;

    Plot plot = {html, caption, {-round_up(reach), round_up(reach), label}, {-0.5, 2.5}, 100};
    plot_open(&plot);
    draw_line(&plot, "rule", 0, plot.y.least, 0, plot.y.most);
    for (int r = 0; r < (int)G_N_ELEMENTS(baselines); r++) {
        Interval gap = report_difference(report, baselines[r], measure);
        if (isnan(gap.value))
            continue;
        label_row(&plot, r, system_label(baselines[r]));
        draw_line(&plot, "mark", gap.low, r, gap.high, r);
        draw_dot(&plot, "mark", gap.value, r, 5);
    }
    plot_close(&plot);
}

void chart_differences(GString *html, const json_t *report, const char *system G_GNUC_UNUSED)
{
    plot_differences(html, report, "weighted_f1", "Weighted F1, with 95% intervals",
                     "FIRE less the baseline; right is better");
    plot_differences(html, report, "log_loss", "Log loss, with 95% intervals",
                     "FIRE less the baseline; left is better");
}

void chart_calibration(GString *html, const json_t *report, const char *system)
{
    const json_t *bins = system_part(report, system, "calibration");
    if (json_array_size(bins) == 0)
        return;
    Plot plot = {html,
                 "Calibration: larger dots hold more rows",
                 {0, 1, "Stated probability"},
                 {0, 1, "How often it came true"},
                 58};
    plot_open(&plot);
    draw_line(&plot, "rule", 0, 0, 1, 1);
    double all = 3 * json_number_at(json_object_get(report, "rows"), "test");
    for (size_t b = 0; b < json_array_size(bins); b++) {
        const json_t *bin = json_array_get(bins, b);
        draw_dot(&plot, "mark", json_number_at(bin, "stated"), json_number_at(bin, "observed"),
                 2 + 12 * sqrt(json_number_at(bin, "count") / all));
    }
    plot_close(&plot);
}

void chart_tone(GString *html, const json_t *report, const char *system G_GNUC_UNUSED)
{
    const json_t *points = json_object_get(report, "tones");
    if (!points)
        return;
    Plot plot = {html,
                 "A dot for each sentence: red predicted negative, grey neutral, green positive",
                 {1, 5, "Predicted rating"},
                 {0, 1, "The sentence's tone"},
                 58};
    plot_open(&plot);
    for (size_t p = 0; p < json_array_size(points); p++) {
        const json_t *point = json_array_get(points, p);
        draw_dot(&plot, json_string_value(json_array_get(point, 2)),
                 json_number_value(json_array_get(point, 0)),
                 json_number_value(json_array_get(point, 1)), 3);
    }
    plot_close(&plot);
}

/* Tables that show their numbers' size */

void chart_confusion(GString *html, const json_t *report, const char *system)
{
    const json_t *confusion = system_part(report, system, "confusion");
    if (!confusion)
        return;
    html_add(html, "<figure><figcaption>Confusion: true sentiments down, predictions across"
                   "</figcaption><table class='confusion'><tr><td>");
    for (Sentiment label = 0; label < SENTIMENTS; label++)
        html_add(html, "<th scope='col'>%s", sentiment_name(label));
    for (Sentiment truth = 0; truth < SENTIMENTS; truth++) {
        const json_t *row = json_object_get(confusion, sentiment_name(truth));
        double total = 0;
        for (Sentiment label = 0; label < SENTIMENTS; label++)
            total += json_number_at(row, sentiment_name(label));
        html_add(html, "<tr><th scope='row'>%s", sentiment_name(truth));
        for (Sentiment label = 0; label < SENTIMENTS; label++) {
            double count = json_number_at(row, sentiment_name(label));
            html_add(html, "<td style='--share:%.0f%%'>%.0f", 50 * count / fmax(total, 1), count);
        }
    }
    html_add(html, "</table></figure>\n");
}

static void add_bar(GString *html, const char *label, double length, const char *figure)
{
    html_add(html, "<tr><th scope='row'>%s<td class='bar'><i style='width:%.1f%%'></i><td>%s",
             label, 100 * length, figure);
}

void chart_structure(GString *html, const json_t *report, const char *system)
{
    static const char *const parts[][2] = {
        {"has_need", "a need"}, {"has_feature", "a feature"}, {"has_link", "a link"}};
    if (isnan(report_get(report, system, "has_need")))
        return;
    html_add(html, "<figure><figcaption>Structure: the share of sentences with each part"
                   "</figcaption><table class='bars'>");
    for (const char *const *one = (const char *[]){system, "retrieval", NULL}; *one; one++)
        for (size_t p = 0; p < G_N_ELEMENTS(parts); p++) {
            double share = report_get(report, *one, parts[p][0]);
            g_autofree char *label = g_strdup_printf("%s: %s", system_label(*one), parts[p][1]);
            g_autofree char *figure = g_strdup_printf("%.0f%%", 100 * share);
            if (!isnan(share))
                add_bar(html, label, share, figure);
        }
    html_add(html, "</table></figure>\n");
}

void chart_aspects(GString *html, const json_t *report, const char *system G_GNUC_UNUSED)
{
    const json_t *aspects = json_object_get(report, "aspects");
    if (json_array_size(aspects) == 0)
        return;
    html_add(html, "<figure><figcaption>The aspects that matter most: their mean absolute "
                   "contribution, and how often each is a reason</figcaption><table class='bars'>");
    double heaviest = json_number_at(json_array_get(aspects, 0), "weight");
    for (size_t a = 0; a < MIN(json_array_size(aspects), MOST_ASPECTS_SHOWN); a++) {
        const json_t *aspect = json_array_get(aspects, a);
        double weight = json_number_at(aspect, "weight");
        g_autofree char *figure = g_strdup_printf("%.3f", weight);
        add_bar(html, json_text_at(aspect, "name"), weight / heaviest, figure);
        html_add(html, "<td>%.0f%%", 100 * json_number_at(aspect, "cited"));
    }
    html_add(html, "</table></figure>\n");
}
