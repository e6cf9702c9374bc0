/* Chooses the next point to try in a search for the least loss. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { TPE_MOST_DIMENSIONS = 12 };

typedef struct {
    double point[TPE_MOST_DIMENSIONS]; /* Each from 0 to 1. */
    double loss;
} Trial;

/** Sets the point of trials[done] from the trials before it. It depends on nothing else but the
 *  seed, so a search that is resumed goes as it would have gone. */
void tpe_suggest(Trial *trials, size_t done, size_t dimensions, uint64_t seed);
