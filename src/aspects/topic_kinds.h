/* What each topic is good for, by how the training reviews use its noun. */
#pragma once

#include "aspects/lemmas.h"

/** Sets each topic's `kind` and `implicit`. */
void classify_topics(Lemmas *topics, const Reviews *reviews);
