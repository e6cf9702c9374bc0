/* Whether a file's dates put the month or the day first, and how many cannot be read at all. */
#pragma once

#include "base/options.h"
#include "data/date.h"

/** Starts as zeros. */
typedef struct {
    long month_first; /* Dates that can only be so, less those that can only be day first. */
    bool ambiguous;   /* Some have two readings. */
    size_t dates, unread;
    size_t years; /* Numbers such as 2024, which are years if all the dates are. */
    char unread_example[48];
} DateOrder;

/** Parses a cell, and counts it. */
Date date_order_add(DateOrder *order, const char *cell);

/** Once all are added: the date's seconds, or 0 if the file does not show how to read it. */
int64_t date_order_seconds(const DateOrder *order, Date date);

/** Warns of dates that are left out. */
void date_order_warn(const DateOrder *order, const char *file, const char *column,
                     const fire_options *options);
