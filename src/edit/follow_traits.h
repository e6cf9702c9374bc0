/* Keeps items' traits and changes up to date with their reviews. Each call needs a write
 * transaction, and does nothing in a generation that has no traits. */
#pragma once

#include "project/generation.h"

/** Deletes a review that a later version replaces. A large item keeps its changes. */
bool traits_drop_replaced(GenerationRef ref, const Reviews *reviews, size_t row, fire_error **err);

bool traits_follow_additions(Store *store, Generation *generation, const Reviews *added,
                             fire_error **err);

bool traits_follow_deletions(Store *store, Generation *generation, const Reviews *gone,
                             fire_error **err);
