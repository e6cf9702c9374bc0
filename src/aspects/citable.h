/* Which topics and aspects are no reason for anything. */
#pragma once

#include "aspects/terms.h"

/** Sets each topic's standing, by how the training reviews use its noun. */
void weigh_topics(Terms *topics, const Reviews *reviews);

/** Clears `citable` for the aspect of the item as a whole, for echoes of the rating, and for
 *  figures of speech. */
void mark_uncitable(const Terms *topics, MentionIterator walk, Aspects *aspects);
