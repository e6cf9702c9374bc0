/* What a sentence is entitled to claim, as the facts that the files of grammar/ list. */
#pragma once

#include "write/plan.h"

json_t *facts_of_plan(const SentencePlan *plan);
json_t *facts_of_what_if(const Explanation *explanation);
json_t *facts_of_comparison(const Explanation *explanation);
