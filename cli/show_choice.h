/* Shows the terms of a choice score, as bars. */
#pragma once

#include "base/json.h"

/** A bar for each of the `most` largest terms, and one for all the others. */
void show_choice_terms(const json_t *choice, size_t most);
