/* Groups the topics that are one thing under several names. */
#pragma once

#include "aspects/terms.h"

/** Gives a group to each solid term among the first `count`. */
bool synonyms_merge(Terms *terms, size_t count, MentionIterator walk, fire_error **err);
