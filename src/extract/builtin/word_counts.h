/* How the training reviews use each word, and what that says of it. */
#pragma once

#include "base/hash_index.h"
#include "data/reviews.h"
#include "text/words.h"

/** Project files keep these numbers. */
typedef enum {
    USED_AS_ADJECTIVE = 1 << 0, /* Of a word: it follows "very". */
    USED_AS_NAME = 1 << 1,      /* Of a word: it has a capital in mid-sentence. */
    USED_AS_NOUN = 1 << 2,      /* Of a noun: it is among the commonest. */
    USED_AS_MASS = 1 << 3,      /* Of a noun: it does not take "a". */
    USED_AS_ITEM = 1 << 4,      /* Of a noun: "this hotel", or part of the item's name. */
    USED_AS_COMPOUND = 1 << 5,  /* Of two words: they are one name. */
} Use;

/** The counts of a word, a noun in either number, or a compound. */
typedef struct {
    uint32_t uses;
    bool noun;

    uint32_t graded, mid_sentence, capitals, modifies; /* Of a word. */

    uint32_t singular, determined, in_item_name; /* Of a noun, as are these: */
    uint32_t pointed_at;                         /* "this hotel" */
    uint32_t indefinite;                         /* "a hotel" */
    uint32_t owned;                              /* "my guitar" */
    uint32_t described;                          /* "the plot is thin" */

    uint64_t modifier, head; /* Of a compound: its words' keys, ... */
    uint32_t limited;        /* ... and how often the first was an adjective. */
} WordCount;

typedef struct {
    HashIndex *words;
    size_t nouns, described, pointed_at; /* Summed over the nouns. */
    uint32_t rare; /* Nouns with no more uses than this are too many to keep. */
} WordCounts;

/** The keys under which a noun's uses and a compound's stand. A word's is its own. */
uint64_t word_counts_noun_key(const Word *noun);
uint64_t word_counts_compound_key(const Word *modifier);

/** The training rows to learn from, as an array of uint32_t: all, or an even sample of many. */
GArray *word_counts_sample(const Reviews *reviews);

WordCounts *word_counts_new(const Reviews *reviews, const GArray *sample);
void word_counts_free(WordCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WordCounts, word_counts_free)

/** The Use flags that one of its words earns. */
uint32_t word_counts_uses(const WordCounts *counts, const WordCount *tally);
