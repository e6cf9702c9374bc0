/* What differs between the two sides of a cut in a timeline. */
#pragma once

#include "insights/item_changes.h"
#include "insights/timeline.h"

/** `cut` is a place in the timeline's cuts, other than the first and the last. */
ItemChange change_describe(const Timeline *line, size_t cut);

/** 1 or more if it is large enough to matter. With many reviews, trifles are significant too. */
double change_size(const ItemChange *change);
