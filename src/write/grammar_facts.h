/* What a sentence is entitled to claim, as the facts that the files of grammar/ list. */
#pragma once

#include "text/facts.h"
#include "write/plan.h"

Facts *facts_of_plan(const SentencePlan *plan);
Facts *facts_of_what_if(const Explanation *explanation);
Facts *facts_of_comparison(const Explanation *explanation);
