/* The ways in which a text may use a phrase. */
#pragma once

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
    USAGE_JOINED,     /* It is nouns with a small word between: "value for money". */
    USAGE_POINTED_AT, /* "this tuner" */
    USAGE_LOCATED,    /* "in Lisbon" */
    USAGE_TASTED,     /* "notes of vanilla and oak", "a vanilla aroma" */
    USAGE_INCLUDED,   /* "it has a balcony", "comes with a case" */
    USAGES,
} Usage;

#define USED(usage) (1u << (usage))
