/* Whether the mean of a series changed at some point, and where. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SHORTEST_SEGMENT = 5 };

typedef struct {
    const float *values; /* From 0 to 1. */
    const bool *opens;   /* Whether a change may come just before that value. */
    size_t count;
    double step; /* Between neighbouring values that the series can take. */
} Series;

typedef struct {
    size_t at; /* The first value after it. */
    double p; /* The chance of so clear a change anywhere in a shuffled series. 1 if it is large. */
} ChangePoint;

ChangePoint change_point_find(Series series);

/** The log-likelihood ratio, doubled, of two shares against one. */
double shares_deviance(double sum_a, double count_a, double sum_b, double count_b);
