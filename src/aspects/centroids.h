/* What a clustering keeps, in order to place phrases: keys of those it has seen, and vectors. */
#pragma once

#include "aspects/lemmas.h"
#include "text/encoder.h"

typedef struct {
    uint16_t aspect;
    uint8_t side;
    bool citable;
} Centroid;

/** It holds no phrase's text. */
typedef struct {
    bool linked;
    bool complete;    /* False in some projects of format 1, whose new phrases go by their topic. */
    HashIndex *known; /* Rows are a uint16_t: the aspect, or NO_ASPECT. */
    size_t aspects, width;
    GArray *centroids; /* Of Centroid: a cluster's centre, or one of its commonest topics. */
    GArray *vectors;   /* Of float, [centroids][width]. */
} Clustering;

Clustering *clustering_new(void);
void clustering_free(Clustering *clustering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clustering, clustering_free)

GBytes *clustering_to_bytes(const Clustering *clustering);
Clustering *clustering_from_bytes(GBytes *bytes, fire_error **err);

void clustering_remember(Clustering *clustering, uint64_t key, uint16_t aspect);
void clustering_add_centroid(Clustering *clustering, Centroid centroid, const float *vector);

/** The key in `known` for where phrases of that side go, by their topic's key and their tone. */
uint64_t clustering_topic_key(Side side, uint64_t topic, float tone);

/** The key in `known` for the aspect that a word such as "friendly" mostly describes. */
uint64_t clustering_description_key(const Word *word);

/** The nearest centroid of that side, or NULL if none has a cosine above `least`. */
const Centroid *clustering_nearest(const Clustering *clustering, const float *vector, Side side,
                                   float least);

/** As encoder_embed, but it fails if the encoder is not the one that the centroids came from. */
float *clustering_embed(const Clustering *clustering, Encoder *encoder, const char *const *texts,
                        size_t count, fire_error **err);
