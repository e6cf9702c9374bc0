/* Why this item, and not that one. */
#pragma once

#include "explain/explain.h"

/** Sets `versus` in the explanation of `query`. `rival` has the same user and assumptions. The
 * method must score in stars. */
bool compare_items(const Explainer *explainer, const PairQuery *query, const PairQuery *rival,
                   Explanation *explanation, fire_error **err);
