/* A triplet among the words of its line. The tagger has settled what is judged and how; the word
 * lists only name the topic and say how strong the opinion is. */
#pragma once

#include "extract/builtin/triplets.h"
#include "text/words.h"

typedef struct {
    const Words *words;
    Triplet triplet;
    WordRange opinion;
    WordRange noun;      /* The one or two words that name the target; none if it is vague. */
    const char *implied; /* The topic, where that is not the noun: "noise" for "a noisy street". */
    float tone;
} Judgement;

/** The topic of a judgement that neither names nor implies one. */
extern const char WHOLE_ITEM[];

/** `words` are those of the triplet's line, tagged. */
Judgement judgement_of(const Words *words, const Triplet *triplet);

/** The word of the opinion that could stand before the noun, or NULL. */
const Word *judgement_adjective(const Judgement *judgement);

/** The clause or clauses that hold the span. */
Span quote_around(const Words *words, Span span);
