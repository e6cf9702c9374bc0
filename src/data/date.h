/* Dates as exports write them. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/** Seconds since 1970, or 0, under each reading of a date like 01/02/2024. For any other form the
 *  two are the same. Only a whole file can tell which reading is right. */
typedef struct {
    int64_t month_first, day_first;
} Date;

/** Reads ISO 8601, Unix time from seconds to nanoseconds, a spreadsheet's day number, and dates
 *  with English month names, also inside a sentence. With no offset, the time is UTC. */
Date date_parse(const char *text);

/** Whether it has any reading. */
bool is_date(const char *text);
