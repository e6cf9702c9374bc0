/* k-means, the best of several starts. */
#pragma once

#include "aspects/points.h"
#include "base/options.h"

typedef struct {
    size_t clusters; /* From 1 to the number of points. */
    int iterations, starts;
    uint64_t seed;
} KMeans;

typedef struct {
    size_t count;
    float *centroids;     /* [count][width] */
    uint32_t *cluster_of; /* For each point. */
    double loss;          /* The weighted sum of squared distances. */
} Clusters;

/** No cluster is empty, and each centroid is the mean of its points.
 *  `options` gives threads, which do not change the result, and progress. */
Clusters *kmeans(const Points *points, const KMeans *plan, const fire_options *options,
                 fire_error **err);
void clusters_free(Clusters *clusters);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clusters, clusters_free)
