/* Whether a passage of a review reads well with nothing around it. */
#pragma once

#include "aspects/traits/keyphrase_counts.h"
#include "text/words.h"

/** The words are tagged, and `first` is where the passage is to start. */
typedef struct {
    const Words *words;
    const Word *first;
    bool starts_sentence;
    char next; /* The mark after it, or 0 at the end of the review. */
} PassageWords;

/** It is short, whole and cleanly typed, needs no context, names no person and does not swear. */
bool passage_stands_alone(const KeyphraseCounts *usual, PassageWords passage);
