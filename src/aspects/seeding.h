/* The centroids that k-means starts from. */
#pragma once

#include "aspects/points.h"
#include "base/error.h"
#include "base/random.h"

/** Writes centroids[clusters][width]: points that lie far apart, where the weight is. */
bool seed_centroids(const Points *points, size_t clusters, Random *random, float *centroids,
                    fire_error **err);
