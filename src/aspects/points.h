/* What k-means clusters. */
#pragma once

#include <stddef.h>

typedef struct {
    const float *values;  /* [count][width] */
    const float *weights; /* How many times each point counts; NULL for once. */
    size_t count, width;
} Points;

static inline const float *point_values(const Points *points, size_t point)
{
    return points->values + point * points->width;
}

static inline double point_weight(const Points *points, size_t point)
{
    return points->weights ? points->weights[point] : 1;
}
