/* What the built-in extractor has learned, and how it reads a text with that. */
#pragma once

#include "base/hash_index.h"
#include "extract/builtin/builtin.h"
#include "extract/builtin/opinions.h"

/** It holds keys, and no text. */
struct Lexicon {
    HashIndex *uses;  /* The census. */
    bool complete;    /* If so, two nouns that the census never met can be a compound too. */
    HashIndex *tones; /* A float to add to the tone of a word, or of a word said of a noun. */
};

/** Scratch space, and what was found in the last text. */
typedef struct {
    Words *words;
    GArray *clauses, *opinions;
} Reading;

Reading *reading_new(void);
void reading_free(Reading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

/** With no lexicon, it reads by general English alone. */
void lexicon_read(const Lexicon *lexicon, const char *text, size_t length, Reading *reading);

/** The keys in `tones` of an opinion's word, and of its word and target together. */
uint64_t opinion_word_key(const Opinion *opinion);
uint64_t opinion_pair_key(const Opinion *opinion);

/** The tone of an opinion's word, said of its target, before any stance. */
float lexicon_word_tone(const Lexicon *lexicon, const Opinion *opinion);

/** What the opinion says: 1 for "good", and not bounded. */
float lexicon_tone(const Lexicon *lexicon, const Opinion *opinion);
