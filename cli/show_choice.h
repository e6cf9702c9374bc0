/* Shows the terms of a choice score, as bars. */
#pragma once

#include "base/json.h"

/** A bar for each term, and one for the rest; also of the difference between two items. */
void show_choice_terms(const json_t *choice);

/** The same for a list: terms that differ only in the past item are added up, and all but the
 * largest few join the rest. */
void show_choice_outline(const json_t *choice);
