#include "insights/report/trend_chart.h"

#include "base/html.h"
#include "insights/period.h"

#include <math.h>

enum { WIDTH = 900, LEFT = 30, TOP = 12, STAR = 36, FLOOR = 206, HEIGHT = 228, VOLUME = 34 };
enum { MOST_POINTS = 48, MOST_BARS = 16, MOST_LABELS = 8 };

typedef struct {
    double reviews, sum;
} Bucket;

/** Months, joined where there are too many to draw. */
typedef struct {
    int first, months, count; /* `months` in each. */
    Bucket buckets[MOST_POINTS + 1];
} Buckets;

static int month_at(const json_t *trend, size_t index)
{
    return month_of_text(json_text_at(json_array_get(trend, index), "month"));
}

/* Sums the ratings or, if there are `counts`, those. */
static Buckets buckets_of(const json_t *trend, const json_t *counts, int most)
{
    int first = month_at(trend, 0), last = month_at(trend, json_array_size(trend) - 1), months = 1;
    while ((last - first) / months >= most)
        months = months == 1 ? 3 : 2 * months;
    Buckets all = {first - first % months, months, last / months - first / months + 1};
    for (size_t m = 0; m < json_array_size(trend); m++) {
        const json_t *month = json_array_get(trend, m);
        Bucket *bucket = &all.buckets[(month_at(trend, m) - all.first) / months];
        bucket->reviews += json_number_at(month, "reviews");
        bucket->sum += counts ? json_number_value(json_array_get(counts, m))
                              : json_number_at(month, "reviews") * json_number_at(month, "rating");
    }
    return all;
}

static double x_of(const Buckets *all, double month)
{
    double place = (month - all->first) / (all->months * all->count);
    return LEFT + (WIDTH - LEFT) * CLAMP(place, 0, 1);
}

static double y_of(double rating)
{
    return TOP + (5 - rating) * STAR;
}

static void add_axes(GString *html, const Buckets *all)
{
    for (int stars = 1; stars <= 5; stars++)
        html_add(html, "<path class='grid' d='M%d %.0fH%d'/><text y='%.0f'>%d★</text>", LEFT,
                 y_of(stars), WIDTH, y_of(stars) + 4, stars);
    int span = all->months * all->count, step = 1;
    while (span > step * MOST_LABELS)
        step = step == 1 ? 3 : 2 * step;
    for (int month = all->first; month < all->first + span; month++) {
        g_autofree char *words = month % step ? NULL : month_in_words(month);
        if (words && x_of(all, month) < WIDTH - 60)
            html_add(html,
                     "<path class='grid' d='M%.0f %dv18'/><text x='%.0f' y='%d'>%.3s %d</text>",
                     x_of(all, month), FLOOR, x_of(all, month) + 4, FLOOR + 16,
                     step < 12 ? words : "", month / 12);
    }
}

static void add_points(GString *html, const Buckets *all)
{
    double most = 1, width = (double)(WIDTH - LEFT) / all->count;
    for (int b = 0; b < all->count; b++)
        most = fmax(most, all->buckets[b].reviews);
    g_autoptr(GString) line = g_string_new(NULL);
    for (int b = 0; b < all->count; b++) {
        Bucket bucket = all->buckets[b];
        if (bucket.reviews == 0)
            continue;
        double x = LEFT + (b + 0.5) * width, y = y_of(bucket.sum / bucket.reviews);
        double height = fmax(1, VOLUME * bucket.reviews / most);
        html_add(html, "<rect class='volume' x='%.0f' y='%.0f' width='%.0f' height='%.0f'/>",
                 x - 0.4 * width, FLOOR - height, 0.8 * width, height);
        html_add(html, "<circle cx='%.0f' cy='%.0f' r='%.0f'/>", x, y,
                 2 + 3 * sqrt(bucket.reviews / most));
        g_string_append_printf(line, "%.0f,%.0f ", x, y);
    }
    html_add(html, "<polyline points='%s'/>", line->str);
}

static void add_step(GString *html, const Buckets *all, const json_t *change)
{
    double before = json_number_at(change, "before"), after = json_number_at(change, "after");
    if (json_text_is(change, "kind", "rating"))
        html_add(html, "<path class='step %s' d='M%.0f %.0fH%.0fV%.0fH%.0f'/>",
                 after < before ? "down" : "up",
                 x_of(all, month_of_text(json_text_at(change, "from"))), y_of(before),
                 x_of(all, month_of_text(json_text_at(change, "date"))), y_of(after),
                 x_of(all, month_of_text(json_text_at(change, "to")) + 1));
}

void chart_ratings(GString *html, const json_t *trend, const json_t *changes)
{
    Buckets all = buckets_of(trend, NULL, MOST_POINTS);
    html_add(html,
             "<svg class='trend' viewBox='0 0 %d %d' role='img' aria-label='Ratings over time'>",
             WIDTH, HEIGHT);
    add_axes(html, &all);
    add_points(html, &all);
    for (size_t c = 0; c < json_array_size(changes); c++)
        add_step(html, &all, json_array_get(changes, c));
    html_add(html, "</svg><p class='detail'>Each point is the mean rating of ");
    html_add(html, all.months == 1 ? "a month" : "%d months", all.months);
    html_add(html, ", and the bars show how many reviews there were.</p>");
}

void chart_share(GString *html, const json_t *trend, const json_t *topic)
{
    Buckets all = buckets_of(trend, json_object_get(topic, "trend"), MOST_BARS);
    double top = fmin(1, 0.1 + 3 * json_number_at(topic, "share"));
    html_add(html, "<svg class='spark' viewBox='0 0 %d 100' preserveAspectRatio='none'>",
             10 * all.count);
    for (int b = 0; b < all.count; b++) {
        double height = 100 * fmin(1, all.buckets[b].sum / fmax(all.buckets[b].reviews, 1) / top);
        html_add(html, "<rect x='%d' y='%.0f' width='8' height='%.0f'/>", 10 * b + 1, 100 - height,
                 height);
    }
    html_add(html, "</svg>");
}
