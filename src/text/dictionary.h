/* What is known of English words before any review is read. The lists are in english/. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/** Parts of speech. */
typedef enum {
    STOP = 1 << 0,
    COMMA = 1 << 1,
    CONJUNCTION = 1 << 2,
    BOUNDARY = 1 << 3, /* Always starts a clause: "but", "because", "which". */
    DETERMINER = 1 << 4,
    PRONOUN = 1 << 5,
    COPULA = 1 << 6,
    AUXILIARY = 1 << 7,
    PREPOSITION = 1 << 8,
    NUMBER = 1 << 9,
    FILLER = 1 << 10,
    ADVERB = 1 << 11,
    ADJECTIVE = 1 << 12,
    VERB = 1 << 13,
    NOUN = 1 << 14,
} Class;

typedef enum {
    /* Of the words that steer an opinion. */
    NEGATES = 1 << 0,
    LACKS = 1 << 1,       /* "no", "without": the noun after it is missing. */
    ABILITY = 1 << 2,     /* "couldn't", "never": praise, before a comparative. */
    WISHES = 1 << 3,      /* "should", "could be": what follows is not so. */
    CONDITIONAL = 1 << 4, /* "if", "looking for": what follows is not claimed. */
    EXCESS = 1 << 5,      /* "too" */
    STRENGTHENS = 1 << 6,
    SOFTENS = 1 << 7,
    /* Of other function words. */
    RELATIVE = 1 << 8,
    INDEFINITE = 1 << 9,
    DEMONSTRATIVE = 1 << 10,
    SPEAKER = 1 << 11,
    REFERS = 1 << 12, /* "it", "they": stands for something just named. */
    TITLE = 1 << 13,
    /* Of adjectives. */
    COMPARATIVE = 1 << 14,
    GENERIC = 1 << 15,     /* Says how good, and nothing else. */
    LIMITING = 1 << 16,    /* Says which one, and never how good. */
    PREDICATIVE = 1 << 17, /* Cannot stand before its noun. */
    SCALAR = 1 << 18,      /* Says how much, so its tone turns on a burden. */
    INSISTENT = 1 << 19,   /* Is about its own topic, whatever it describes. */
    /* Of verbs. */
    PARTICIPLE = 1 << 20,
    GERUND = 1 << 21,
    LINKING = 1 << 22,
    /* Of nouns. */
    PLURAL = 1 << 23,
    SINGULAR = 1 << 24,
    MASS = 1 << 25,
    VAGUE = 1 << 26,     /* Never a topic. */
    ATTRIBUTE = 1 << 27, /* "quality", "size": a property of another noun. */
    BURDEN = 1 << 28,    /* "price", "wait": less is better. */
    NAME = 1 << 29,
    ITEM = 1 << 30, /* What the reviewed thing itself is called. */
} WordFlag;

typedef struct {
    const char *topic; /* What the word is about by itself, as "noisy" is about noise; or NULL. */
    float tone;        /* 1 for "good", -1.5 for "terrible". */
    uint32_t traits;
    uint16_t classes; /* What it can be; none if it is in no list. */
    uint16_t toned;   /* The classes in which it has its tone: "to break", but not "a break". */
    bool continues;   /* A listed expression starts with it. */
} Meaning;

/** The key of a lower-case word. Project files keep keys. */
uint64_t dictionary_key(const char *word, size_t length);

/** The key of an expression, from that of its start and that of its next word. */
uint64_t dictionary_key_after(uint64_t start, uint64_t next);

/** NULL if it is not listed. */
const Meaning *dictionary_find(uint64_t key);

/** What a person who raises the topic wants, where the lists have words for it; or NULL. */
const char *dictionary_need(const char *topic);
