/* Keyphrases: the words, pairs and noun phrases of a text that could be traits, and how the text
 * uses each. */
#pragma once

#include "aspects/traits/syntax.h"
#include "text/span.h"

enum { LONGEST_KEYPHRASE = 3 }; /* In words, but for one that joins two nouns. */

typedef struct {
    uint64_t key;
    uint64_t stems[LONGEST_KEYPHRASE]; /* 0 after the last. */
    Span passage;                      /* "the [walls were very thin]" */
    uint8_t noun_bytes;                /* If its adjective comes last, what starts the passage... */
    uint8_t adjective_bytes;           /* ... and what ends it. Otherwise both are 0. */
    uint32_t usages;                   /* A bit for each Usage. */
} Keyphrase;

static inline bool keyphrase_has(const Keyphrase *phrase, Usage usage)
{
    return phrase->usages & USED(usage);
}

static inline size_t keyphrase_length(const Keyphrase *phrase)
{
    return 1 + (phrase->stems[1] != 0) + (phrase->stems[2] != 0);
}

/** Scratch space, and what the last text holds. */
typedef struct {
    Words *words;
    GArray *found; /* Of Keyphrase, by where they end. */
} KeyphraseReader;

KeyphraseReader *keyphrase_reader_new(void);
void keyphrase_reader_free(KeyphraseReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeyphraseReader, keyphrase_reader_free)

/** They last until the next call. */
const Keyphrase *keyphrases_read(KeyphraseReader *reader, const char *text, size_t *count);

/** words_read, with the stems that keyphrases have: "colour" has that of "color". */
void keyphrase_words_read(Words *words, const char *text, size_t length);

/** The key of a keyphrase that is written so. */
uint64_t keyphrase_key(const char *phrase);
