/* Whether a keyphrase can name a topic, and how it is written. */
#pragma once

#include "aspects/traits/forms.h"
#include "insights/topic.h"

/** For g_free; NULL if it is unfit. Praise must be fit to show to shoppers. A complaint is for the
 *  owner, and may also be a brand, or what the item does: "leaks". Neither is ever a person. */
char *trait_name(const TopicSource *source, FormContext item, const Candidate *candidate,
                 Verdict tone);

/** Whether the item's name holds all its words. */
bool trait_is_in_name(FormContext item, const Posting *posting);
