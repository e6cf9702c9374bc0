/* What a sentence will say, before any wording. The grammar and the LLM writer both start here. */
#pragma once

#include "write/offers.h"

/** Whether its latest change lowered its rating, or brought a complaint. */
bool item_has_worsened(const Explanation *explanation);

/** What the item is, and then at most three things: the top term of the score, what backs it, and
 * the one drawback. A change in the item takes the place of any drawback, which may be out of date.
 */
SentencePlan plan_sentence(const Explanation *explanation);

/** Only what is good and sure, from what explain_strengths gives. It may be empty. */
SentencePlan plan_caption(const Explanation *strengths);

/** Drops the least important thing. Returns false if nothing was left to drop. */
bool plan_shorten(SentencePlan *plan);
