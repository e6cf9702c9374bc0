/* The tagger finds opinions that no word states, and now and then takes a description for one. What
 * a sentence claims rests only on those that the word lists confirm. */
#pragma once

#include "extract/mentions.h"
#include "text/words.h"

/** The strongest tone on each side, without its sign: 1 for "good" and for "bad". */
typedef struct {
    float praise, complaint;
} WordTones;

/** Of tagged words, with "no noise" as praise and "too big" as a complaint. */
WordTones tones_of_words(const Word *first, const Word *end);

/** Whether the words of a review's mention state its tone. `mean` is the item's rating. */
bool mention_is_explicit(const Review *review, const Mention *mention, double mean, Words *scratch);
