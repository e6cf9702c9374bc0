/* Why this item, and not that one. */
#pragma once

#include "explain/explain.h"

/** Adds "versus" to the explanation of `question`. `other` has the same user and assumptions.
 *  For the linked method only: the paper's scores are margins of different classes. */
bool compare_items(const Explainer *explainer, const PairQuery *question, const PairQuery *other,
                   json_t *explanation, fire_error **err);
