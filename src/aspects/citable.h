/* Which aspects are no reason for anything. */
#pragma once

#include "aspects/lemmas.h"

/** Clears `citable` for the aspect of the item as a whole, for echoes of the rating, and for
 *  figures of speech. */
void mark_uncitable(const Lemmas *topics, MentionIterator walk, Aspects *aspects);
