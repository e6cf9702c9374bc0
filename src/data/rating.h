/* Ratings as they are written, and their scales. */
#pragma once

#include "base/error.h"

typedef struct {
    double worst, best;
} Scale;

#define FIVE_STARS ((Scale){1, 5})

typedef struct {
    double value;
    double out_of; /* 0 if the text does not say. */
} Rating;

/** Reads "4", "4,5", "4/5", "5.0 out of 5 stars", "80%", "FOUR" or a row of stars. */
bool rating_parse(const char *text, Rating *rating);

/** Reads a thumb or a word in place of a number: "true" and "Recommended" are 5 stars. */
bool verdict_parse(const char *text, float *stars);

/** The scale that a rating implies, where none was given. */
Scale rating_scale(Rating rating);

/** Maps the scale onto 1 to 5. Returns false if the rating is not on it. */
bool rating_stars(Rating rating, Scale scale, float *stars);

/** Reads --scale. */
bool scale_parse(const char *text, Scale *scale, fire_error **err);
