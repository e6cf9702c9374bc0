/* --since and --until, and dates in words. All are in UTC. */
#pragma once

#include "base/options.h"

/** From `since` up to, but without, `end`. */
typedef struct {
    int64_t since, end;
    bool bounded;
} Period;

/** Each option is a year, a month or a day, and the period includes all of it. */
bool period_read(const fire_options *options, Period *period, fire_error **err);

/** An undated review is only in a period that has no bounds. */
static inline bool period_holds(Period period, int64_t time)
{
    return !period.bounded || (time && time >= period.since && time < period.end);
}

/** "2025-03-01", or null for 0. */
json_t *day_to_json(int64_t time);

/** Months since the start of the year 0. */
int month_of(int64_t time);

/** "March 2025", for g_free. */
char *month_in_words(int month);

/** The month of "2025-03" or "2025-03-01". */
int month_of_text(const char *date);
