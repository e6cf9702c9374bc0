/* Items as sparse unit vectors over phrases, from their reviews and from their text, and the items
 * nearest to each by cosine. A vector's columns are short keys. */
#pragma once

#include "rank/signal.h"

enum { MOST_VECTOR_KEYS = 64 };

bool item_vectors_build(SparseRows *vectors, const SignalInput *input, fire_error **err);

/** A copy of `known` for `count` items, with a vector for each text that is not NULL. */
bool item_vectors_extend(SparseRows *vectors, const SparseRows *known, const char *const *texts,
                         size_t count, fire_error **err);

/** The `most` nearest to each item, with their cosines; or, if `only` is not NULL, to those that
 *  have a text there. */
bool item_vectors_nearest(SparseRows *nearest, const SparseRows *vectors, size_t most,
                          const char *const *only, const fire_options *options, fire_error **err);

float item_vectors_cosine(SparseRow a, SparseRow b);
