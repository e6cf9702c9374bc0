/* Finds the aspects in training mentions, and which aspect any phrase belongs to. */
#pragma once

#include "aspects/centroids.h"

/** Part of the stage's key: raise it when the same mentions would give other aspects. */
enum { CLUSTERING_VERSION = 6 };

/** Clusters the training rows' mentions by --method, --aspects, --cluster-iterations and --seed,
 *  and sets *aspects, which you free. There may be none. */
Clustering *clustering_learn(const Reviews *reviews, const Mentions *mentions, Encoder *encoder,
                             const fire_options *options, Aspects **aspects, fire_error **err);

/** Sets every mention's aspects, which depend on that mention alone. Only a phrase that is new
 *  needs the encoder. */
bool clustering_assign(const Clustering *clustering, Mentions *mentions, Encoder *encoder,
                       fire_error **err);

/** The aspect that a person means by "quiet" or "good breakfast", or NO_ASPECT if none fits. Under
 *  the paper's method it is a need. Safe from many threads. */
bool clustering_match(const Clustering *clustering, const char *phrase, Encoder *encoder,
                      uint16_t *aspect, fire_error **err);
