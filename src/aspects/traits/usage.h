/* What the words around a phrase say of it. Words here are tagged, and usages are bits. */
#pragma once

#include "text/words.h"

/** Project files keep these numbers. */
typedef enum {
    USAGE_NOUN,       /* It ends a noun phrase. */
    USAGE_WHOLE,      /* ... and no noun before it makes it a fragment, as "cable" does "car". */
    USAGE_QUALITY,    /* It is said of the item: "it is creamy", "easy to use". */
    USAGE_PLURAL,     /* "walls" */
    USAGE_DEFINITE,   /* "the pool" */
    USAGE_INDEFINITE, /* "a pool" */
    USAGE_KIND,       /* It is what the item is called: "this tuner", "it is a fine stout". */
    USAGE_OWNED,      /* "my guitar" */
    USAGE_LACKED,     /* "no elevator" */
    USAGE_PLACE,      /* "two blocks from the beach" */
    USAGE_CAPITAL,    /* A word of it has a capital in mid-sentence. */
    USAGE_LOWER,      /* None has a capital. */
    USAGE_ACRONYM,    /* "TV" */
    USAGE_PERSON,     /* "Mr Okafor", "Anna Okafor", "Okafor's" */
    USAGE_DULL,       /* Its words say nothing: "great time", "other thing". */
    USAGE_FOREIGN,    /* The text is not English. */
    USAGES,
} Usage;

#define USED(usage) (1u << (usage))

/** "'s", whether or not it stands for "is" here. */
bool word_is_possessive(const Word *word);

/** Whether it has a capital that the start of a sentence does not explain. */
bool word_is_proper(const Word *word);

/** A noun, or any word of a name. */
bool word_is_nominal(const Word *word);

/** What the determiner and the preposition say of the noun phrase that ends in `head`. */
unsigned usages_of_noun(const Word *head);

/** What the capitals say of the words from `first` to `last`. */
unsigned usages_of_spelling(const Word *first, const Word *last);

/** Whether "not", "less" or the like stands before the adjective. */
bool adjective_is_negated(const Word *adjective);

/** The head of what the adjective is said of, as "walls" in "the walls are thin"; or NULL. */
const Word *adjective_subject(const Word *adjective);

/** Whether it is said of the item as a whole, rather than of something that is named. */
bool adjective_describes_item(const Word *adjective);
