#include "data/date.h"

#include <glib.h>
#include <pthread.h>
#include <stdlib.h>

enum { LONGEST_DATE = 120, DAY = 86400, DAYS_1900_TO_1970 = 25569 };

#define MONTH "(?<m>jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
#define CLOCK                                                                       \
    "(?:(?:T|,? +(?:at )?)(?<H>\\d\\d?):(?<M>\\d\\d)(?::(?<S>\\d\\d)(?:\\.\\d+)?)?" \
    " ?(?<half>[ap]m)? ?(?:(?<zone>[+-]\\d\\d):?(?<minutes>\\d\\d)?)?)?"

/* In order of trial. `a` and `b` are a month and a day, in either order. */
static const char *const forms[] = {
    "\\b(?<y>\\d{4})[-/.](?<m>\\d\\d?)(?:[-/.](?<d>\\d\\d?))?" CLOCK,
    "\\b(?<d>\\d\\d?)\\.(?<m>\\d\\d?)\\.(?<y>\\d{4}|\\d\\d)\\b" CLOCK,
    "\\b(?<a>\\d\\d?)[-/ ](?<b>\\d\\d?)(?:[-/]|, )(?<y>\\d{4}|\\d\\d)\\b" CLOCK,
    "\\b(?<d>\\d\\d?)(?:st|nd|rd|th|\\.)?[- ]" MONTH ",?[- ](?<y>\\d{4}|\\d\\d)\\b" CLOCK,
    "\\b" MONTH " (?:(?<d>\\d\\d?)(?:st|nd|rd|th)?,? )?(?<y>\\d{4})\\b" CLOCK,
};

static GRegex *patterns[G_N_ELEMENTS(forms)];

static void compile_forms(void)
{
    for (size_t f = 0; f < G_N_ELEMENTS(forms); f++)
        patterns[f] = g_regex_new(forms[f], G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

/* "" if the group took no part. */
static const char *group(const GMatchInfo *match, const char *name)
{
    int start;
    return g_match_info_fetch_named_pos(match, name, &start, NULL) && start >= 0
               ? g_match_info_get_string(match) + start
               : "";
}

static int number(const GMatchInfo *match, const char *name)
{
    g_autofree char *digits = g_match_info_fetch_named(match, name);
    return digits ? (int)strtol(digits, NULL, 10) : 0;
}

static int month_of(const GMatchInfo *match)
{
    static const char names[] = "janfebmaraprmayjunjulaugsepoctnovdec";
    for (int month = 0; month < 12; month++)
        if (g_ascii_strncasecmp(group(match, "m"), &names[3 * month], 3) == 0)
            return month + 1;
    return number(match, "m");
}

static int64_t seconds_of(const GMatchInfo *match, int month, int day)
{
    int year = number(match, "y"), hour = number(match, "H");
    year += year >= 100 ? 0 : year >= 70 ? 1900 : 2000;
    if (*group(match, "half"))
        hour = hour % 12 + (g_ascii_tolower(*group(match, "half")) == 'p' ? 12 : 0);
    g_autoptr(GDateTime) time =
        g_date_time_new_utc(year, month, day, hour, number(match, "M"), number(match, "S"));

    int minutes =
        *group(match, "zone") == '-' ? -number(match, "minutes") : number(match, "minutes");
    return time ? g_date_time_to_unix(time) - 3600 * number(match, "zone") - 60 * minutes : 0;
}

static Date date_of_match(const GMatchInfo *match)
{
    if (*group(match, "a"))
        return (Date){seconds_of(match, number(match, "a"), number(match, "b")),
                      seconds_of(match, number(match, "b"), number(match, "a"))};
    int64_t seconds =
        seconds_of(match, month_of(match), *group(match, "d") ? number(match, "d") : 1);
    return (Date){seconds, seconds};
}

/* Reviews were written in the last decades, so a number's size tells its unit. */
static int64_t seconds_of_number(double count)
{
    if (count >= 19700101 && count <= 21001231) {
        int digits = (int)count;
        g_autoptr(GDateTime) time =
            g_date_time_new_utc(digits / 10000, digits / 100 % 100, digits % 100, 0, 0, 0);
        return time ? g_date_time_to_unix(time) : 0;
    }
    if (count > DAYS_1900_TO_1970 && count < 3 * DAYS_1900_TO_1970)
        return (int64_t)((count - DAYS_1900_TO_1970) * DAY + 0.5);
    if (!(count > 0 && count < 1e20))
        return 0;
    while (count >= 1e11)
        count /= 1000;
    return (int64_t)count;
}

Date date_parse(const char *text)
{
    if (!*text || strnlen(text, LONGEST_DATE) == LONGEST_DATE)
        return (Date){0};
    char *end;
    double count = g_ascii_strtod(text, &end);
    if (!*end)
        return (Date){seconds_of_number(count), seconds_of_number(count)};

    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, compile_forms);
    for (size_t f = 0; f < G_N_ELEMENTS(forms); f++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(patterns[f], text, 0, &match))
            return date_of_match(match);
    }
    return (Date){0};
}

bool is_date(const char *text)
{
    Date date = date_parse(text);
    return date.month_first || date.day_first;
}
