#include "insights/trend.h"

#include "base/memory.h"
#include "insights/period.h"

typedef struct {
    uint32_t reviews;
    double sum;
} MonthTotal;

struct Trend {
    int *month_of_row; /* 0 if it has no date. */
    int first, span;
    MonthTotal *totals;
};

Trend *trend_new(const Reviews *reviews, RowSet set, fire_error **err)
{
    g_autoptr(Trend) trend = g_new0(Trend, 1);
    trend->month_of_row = try_new(int, reviews->count, err);
    if (!trend->month_of_row)
        return NULL;
    int first = INT_MAX, last = 0;
    for (const uint32_t *row = set.rows; row < set.rows + set.count; row++)
        if (reviews->rows[*row].time) {
            int month = trend->month_of_row[*row] = month_of(reviews->rows[*row].time);
            first = MIN(first, month);
            last = MAX(last, month);
        }
    trend->first = first;
    trend->span = last ? last - first + 1 : 0;
    trend->totals = g_new0(MonthTotal, trend->span);
    for (const uint32_t *row = set.rows; row < set.rows + set.count; row++)
        if (trend->month_of_row[*row]) {
            MonthTotal *total = &trend->totals[trend->month_of_row[*row] - first];
            total->reviews++;
            total->sum += reviews->rows[*row].rating;
        }
    return g_steal_pointer(&trend);
}

void trend_free(Trend *trend)
{
    if (!trend)
        return;
    g_free(trend->month_of_row);
    g_free(trend->totals);
    g_free(trend);
}

json_t *trend_to_json(const Trend *trend)
{
    json_t *months = json_array();
    for (int m = 0; m < trend->span; m++) {
        MonthTotal total = trend->totals[m];
        int month = trend->first + m;
        if (total.reviews)
            json_array_append_new(
                months, json_pack("{so si sf}", "month",
                                  json_sprintf("%04d-%02d", month / 12, month % 12 + 1), "reviews",
                                  total.reviews, "rating", total.sum / total.reviews));
    }
    return months;
}

json_t *trend_of_topic(const Trend *trend, const Topic *topic)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, trend->span + 1);
    for (size_t p = 0; p < topic->passages->len; p++) {
        int month = trend->month_of_row[topic_passage(topic, p)->row];
        counts[month ? month - trend->first : trend->span]++;
    }
    json_t *months = json_array();
    for (int m = 0; m < trend->span; m++)
        if (trend->totals[m].reviews)
            json_array_append_new(months, json_integer(counts[m]));
    return months;
}
