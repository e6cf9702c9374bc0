/* Which aspects are no reason for anything. */
#pragma once

#include "aspects/lemmas.h"

/** Clears `citable` for the aspect of the item as a whole, for echoes of the rating, and for
 *  figures of speech. */
void mark_uncitable(const Lemmas *topics, MentionIterator walk, Aspects *aspects);

/** For the paper's method: clears `citable` for those of a side's clusters whose phrases are mostly
 *  said of the item as a whole. "A good experience" is no need, and only repeats the rating. */
void mark_uncitable_clusters(const Lemmas *phrases, Side side, const Lemmas *topics,
                             MentionIterator walk, Aspect *clusters, size_t count);
