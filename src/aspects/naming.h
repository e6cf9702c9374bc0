/* Gives aspects their names and wordings, from the phrases that people used. */
#pragma once

#include "aspects/lemmas.h"

/** Fills aspects->rows[first] onwards from the `groups` groups of the lemmas. A name differs from
 *  all before it. */
void name_groups(const Lemmas *lemmas, size_t groups, Side side, Aspects *aspects, size_t first);

/** Sets the need, praise and fault of aspects that are groups of topics. */
void word_topics(const Lemmas *topics, MentionIterator walk, Aspects *aspects);
