/* What an explanation entitles a sentence to claim, as the facts that grammar.txt lists. */
#pragma once

#include "base/json.h"

json_t *facts_of_prediction(const json_t *explanation);
json_t *facts_of_what_if(const json_t *explanation);
json_t *facts_of_comparison(const json_t *explanation);
