/* The ratings of some reviews, and how far a part of them moves their mean. */
#pragma once

#include "insights/topic.h"

typedef struct {
    double count, sum, squares;
    size_t bad; /* With 2.5 stars or fewer. */
} RatingTotals;

void rating_totals_add(RatingTotals *totals, double rating);
RatingTotals rating_totals_of(const Reviews *reviews, RowSet set);

/** {"reviews", "rating", "bad_reviews"}. The rating of no reviews is null. */
json_t *rating_totals_to_json(RatingTotals totals);

typedef struct {
    double stars;  /* The mean of all, less that of the rest. */
    double margin; /* Half its 95% interval; NaN if there is no rest. */
} StarEffect;

StarEffect star_effect(RatingTotals all, RatingTotals part);
