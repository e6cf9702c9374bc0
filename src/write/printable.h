/* Whether an item's reviews bear a point out well enough to print it. */
#pragma once

#include "write/point.h"

/** For a point of a reason, or of evidence. */
bool reason_is_printable(const Explanation *explanation, const Point *point);

/** For the point that judges a trait. */
bool trait_is_printable(const Explanation *explanation, const Trait *trait);

/** Three people are a fair part of ten reviews, and a whim among a hundred. */
bool trait_is_common(const Explanation *explanation, const Trait *trait);

/** A change in the item outdates its faults, and its praise of what came or went. */
bool point_is_out_of_date(const Explanation *explanation, const Point *point);
