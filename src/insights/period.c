#include "insights/period.h"

#include <time.h>

static int field(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits && *digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 1;
}

static bool read_bound(const fire_options *options, Option option, int64_t *bound, fire_error **err)
{
    const char *typed = options_text(options, option);
    if (!typed)
        return true;
    g_autoptr(GRegex) form =
        g_regex_new("^(\\d{4})(?:-(\\d\\d?)(?:-(\\d\\d?))?)?\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GDateTime) start =
        g_regex_match(form, typed, 0, &match)
            ? g_date_time_new_utc(field(match, 1), field(match, 2), field(match, 3), 0, 0, 0)
            : NULL;
    if (!start)
        return fail(err, FIRE_BAD_INPUT,
                    "--%s is \"%s\", expected a date such as 2025, 2025-03 or 2025-03-01",
                    option_specs[option].name, typed);

    int fields = g_match_info_get_match_count(match) - 1;
    g_autoptr(GDateTime) end =
        g_date_time_add_full(start, fields == 1, fields == 2, fields == 3, 0, 0, 0);
    *bound = option == OPT_SINCE ? g_date_time_to_unix(start)
             : end               ? g_date_time_to_unix(end)
                                 : INT64_MAX;
    return true;
}

bool period_read(const fire_options *options, Period *period, fire_error **err)
{
    *period = (Period){INT64_MIN, INT64_MAX,
                       options_given(options, OPT_SINCE) || options_given(options, OPT_UNTIL)};
    return read_bound(options, OPT_SINCE, &period->since, err) &&
           read_bound(options, OPT_UNTIL, &period->end, err) &&
           (period->since < period->end ||
            fail(err, FIRE_BAD_INPUT, "--since %s is after --until %s",
                 options_text(options, OPT_SINCE), options_text(options, OPT_UNTIL)));
}

static struct tm calendar_of(int64_t time)
{
    static const int64_t FIRST = -62135596800, LAST = 253402300799; /* The years 1 to 9999. */
    struct tm parts = {0};
    gmtime_r(&(time_t){CLAMP(time, FIRST, LAST)}, &parts);
    return parts;
}

json_t *day_to_json(int64_t time)
{
    struct tm day = calendar_of(time);
    return time ? json_sprintf("%04d-%02d-%02d", day.tm_year + 1900, day.tm_mon + 1, day.tm_mday)
                : json_null();
}

int month_of(int64_t time)
{
    struct tm day = calendar_of(time);
    return 12 * (day.tm_year + 1900) + day.tm_mon;
}

char *month_in_words(int month)
{
    static const char *const names[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
    return g_strdup_printf("%s %d", names[month % 12], month / 12);
}

int month_of_text(const char *date)
{
    char *dash;
    long year = strtol(date, &dash, 10);
    return (int)(12 * year + strtol(dash + 1, NULL, 10) - 1);
}
