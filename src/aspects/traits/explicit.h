/* The tagger finds opinions that no word states, and now and then takes a description for one. What
 * a sentence claims rests only on those that the word lists confirm. */
#pragma once

#include "extract/mentions.h"
#include "text/words.h"

/** Whether the words of a review's mention state its tone. `mean` is the item's rating. */
bool mention_is_explicit(const Review *review, const Mention *mention, double mean, Words *scratch);
