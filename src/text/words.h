/* Text as words and marks. An expression such as "a bit" or "well-made" is one word. */
#pragma once

#include "text/dictionary.h"
#include "text/span.h"

typedef struct {
    uint64_t key, stem;
    Meaning meaning;
    uint32_t start, end; /* Bytes of the text. */
    uint16_t class;      /* What it is here, once tagged. */
    uint8_t to_head;     /* How many words on its noun phrase's head stands... */
    bool in_phrase;      /* ... if it is in one. */
    bool capital;        /* As in "Rome" or "eBay", but not "TV". */
    bool hyphen;         /* One joins it to the next word. */
    bool compound;       /* It makes one name with the next word: "room service". */
} Word;

/** A stop stands before `first` and another at `end`, so every word has two neighbours. */
typedef struct {
    const char *text;
    Word *first, *end;
    GArray *storage;
} Words;

Words *words_new(void);
void words_free(Words *words);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Words, words_free)

/** Replaces the words with those of `text`, which is borrowed. Any bytes will do. */
void words_read(Words *words, const char *text, size_t length);

/** From `first` up to `end`. */
typedef struct {
    const Word *first, *end;
} WordRange;

/** Those that lie in the span, in whole or in part. */
WordRange words_in(const Words *words, Span span);

/** Appends the word in lower case, after a space unless `phrase` is empty. */
void words_spell(const Words *words, const Word *word, GString *phrase);

static inline bool word_can_be(const Word *word, unsigned classes)
{
    return word->meaning.classes & classes;
}

static inline bool word_has(const Word *word, unsigned traits)
{
    return word->meaning.traits & traits;
}

static inline bool word_is(const Word *word, unsigned classes)
{
    return word->class & classes;
}

/** "Is", or a verb that works like it: "feels", "looks". */
static inline bool word_is_link(const Word *word)
{
    return word_is(word, COPULA) || (word_is(word, VERB) && word_has(word, LINKING));
}

/** Whether its tone holds in the class that it has here. */
static inline bool word_is_toned(const Word *word)
{
    return word->meaning.toned & word->class;
}

/** Whether it is spelled so, in any case. */
bool word_equals(const Word *word, const char *spelling);
