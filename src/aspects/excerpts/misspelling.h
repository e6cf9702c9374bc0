#pragma once

#include "aspects/traits/keyphrase_counts.h"
#include "text/words.h"

/** Whether one of the words is likely a slip, or in another language. */
bool is_misspelled(const KeyphraseCounts *usual, const Words *words, const Word *word);
