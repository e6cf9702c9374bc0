#include "data/date_order.h"

#include "base/progress.h"
#include "data/column_aliases.h"

enum { FIRST_YEAR = 1971, LAST_YEAR = 2100 };

Date date_order_add(DateOrder *order, const char *cell)
{
    Date date = date_parse(cell);
    order->month_first += (date.month_first != 0) - (date.day_first != 0);
    order->ambiguous |= date.month_first != date.day_first;
    order->years += date.day_first >= FIRST_YEAR && date.day_first <= LAST_YEAR;
    if (date.month_first || date.day_first)
        order->dates++;
    else if (cell[strspn(cell, "0-: ")] && !is_placeholder("no_value", cell) && !order->unread++)
        g_strlcpy(order->unread_example, cell, sizeof order->unread_example);
    return date;
}

/* A file that has 25/03/2024 puts the day first everywhere. With no such sign, nobody knows. */
static bool is_unknown(const DateOrder *order)
{
    return order->ambiguous && order->month_first == 0;
}

int64_t date_order_seconds(const DateOrder *order, Date date)
{
    if (date.day_first && order->years == order->dates) {
        g_autoptr(GDateTime) start = g_date_time_new_utc((int)date.day_first, 1, 1, 0, 0, 0);
        return g_date_time_to_unix(start);
    }
    return is_unknown(order) ? 0 : order->month_first > 0 ? date.month_first : date.day_first;
}

void date_order_warn(const DateOrder *order, const char *file, const char *column,
                     const fire_options *options)
{
    if (is_unknown(order))
        progress_warn(options,
                      "%s: its dates could be month first or day first, so they are left out; "
                      "write them as 2024-03-01",
                      file);
    g_autofree char *example = g_utf8_make_valid(order->unread_example, -1);
    if (order->unread)
        progress_warn(
            options,
            "%s: %zu of %zu dates in \"%.40s\" cannot be read, such as \"%s\", and are left "
            "out; write them as 2024-03-01",
            file, order->unread, order->unread + order->dates, column, example);
}
