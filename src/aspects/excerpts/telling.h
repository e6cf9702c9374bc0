/* The words and sentences that set an item's reviews apart from all others. */
#pragma once

#include "aspects/excerpts/passages.h"
#include "aspects/traits/forms.h"
#include "aspects/traits/opinions.h"

/** A float for each stem: the log of how much commoner it is in the item's other reviews than in
 * all reviews. It leaves out the kind and town of `traits`, which a sentence gives anyway. */
HashIndex *telling_words(FormContext forms, const OpinionContext *item, const GArray *candidates,
                         const Traits *traits);

typedef struct {
    const char *text;
    Span span; /* Of the review's text. */
    uint32_t row;
    float weight; /* Of its telling words. */
} TellingSentence;

/** An array of those that hold any of the words, the weightiest first. */
GArray *telling_sentences(const OpinionContext *item, const HashIndex *words);

float weight_of_passage(const HashIndex *words, WordRange passage);
