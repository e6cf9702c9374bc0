/* A text's opinions, summed for each thing that it judges. */
#pragma once

#include "extract/builtin/lexicon.h"

typedef struct {
    const Word *noun;    /* The head of what is judged, or NULL if nothing is named. */
    const char *implied; /* The topic, where that is not the noun: "noise" for "a noisy street". */
    float tone;          /* -1 to 1. */
    const Word *first, *last;
    const Opinion *voice; /* The one that says it best; NULL where only a column gave the tone. */
} Judgement;

/** Replaces the contents of `judgements`, an array of Judgement, with those of a reading.
 *  `column` is 1 for a text of pros, -1 for cons, and otherwise 0. */
void judgements_make(const Lexicon *lexicon, const Reading *reading, int column,
                     GArray *judgements);
