/* Groups the topics that are one thing under several names. */
#pragma once

#include "aspects/lemmas.h"

/** Gives a group to each solid lemma among the first `count`, and to its listed synonyms. */
bool synonyms_merge(Lemmas *lemmas, size_t count, MentionIterator walk, fire_error **err);
