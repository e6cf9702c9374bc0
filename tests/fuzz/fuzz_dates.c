#include "data/date.h"
#include "fuzz.h"

static void check_printable(int64_t seconds)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    g_assert(time);
}

void fuzz(const char *bytes, size_t length)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)length);
    Date date = date_parse(text);
    check_printable(date.month_first);
    check_printable(date.day_first);
}
