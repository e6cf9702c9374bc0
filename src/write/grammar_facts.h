/* What an explanation entitles a sentence to claim, as the facts that grammar.txt lists. */
#pragma once

#include "explain/explanation.h"

json_t *facts_of_prediction(const Explanation *explanation);
json_t *facts_of_what_if(const Explanation *explanation);
json_t *facts_of_comparison(const Explanation *explanation);
