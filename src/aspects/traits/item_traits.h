/* What sets one item apart: traits to show, and a vector to compare it with others. */
#pragma once

#include "base/error.h"

#include <stdint.h>

enum { MOST_TRAITS = 12, MOST_TRAIT_WEIGHTS = 30, MOST_CONSENSUSES = 20, MOST_EXCERPTS = 8 };

/** Project files keep these numbers. */
typedef enum {
    TRAIT_NOUN,    /* Reads after "the": "rooftop pool", "thin walls", "lack of parking". */
    TRAIT_PLACE,   /* Reads after "near": "Union Square", or with "the", "cable car". */
    TRAIT_QUALITY, /* Reads after "it is": "creamy", "easy to use". */
} TraitForm;

/** How a noun can describe the item with no opinion. Project files keep these numbers. */
typedef enum {
    FACT_NONE,
    FACT_NOTE,     /* "notes of vanilla" */
    FACT_HAS_ONE,  /* "with a balcony" */
    FACT_HAS_SOME, /* "with free parking", "with bunk beds" */
} TraitFact;

/** How much a sentence gains by it. Project files keep these numbers. */
typedef enum {
    WORTH_SOME,    /* "comfortable beds", "notes of nuts" */
    WORTH_MUCH,    /* "rooftop pool", "notes of hazelnut" */
    WORTH_NOTHING, /* "white head", "interesting" */
} TraitWorth;

typedef enum { TRAIT_FAULT = -1, TRAIT_NO_TONE, TRAIT_PRAISE } TraitTone;

typedef struct {
    uint64_t key; /* Of its keyphrase, and the same for any item. */
    char *text;   /* As most people write it, with its usual capitals. */
    char *quote;  /* A few clean words of one review, of the trait's tone; or NULL. */
    TraitForm form;
    bool definite, plural; /* Whether it takes "the", and "are". */
    TraitTone tone;
    uint32_t reviews, people;    /* That hold the phrase; three people or more. */
    uint32_t praise, complaints; /* Those of the reviews that judge it so. */
    float rating;                /* The mean of the reviews. */
    float surprise;
    uint16_t aspect;   /* That of most of the mentions that judge it, or NO_ASPECT. */
    uint32_t explicit; /* Those of the reviews that give its tone in so many words. */
    TraitFact fact;
    TraitWorth worth;
} Trait;

/** What two people or more say of an aspect in so many words. */
typedef struct {
    uint16_t aspect;
    TraitTone tone;
    uint32_t reviews;
    char *wording; /* Their own: "friendly staff", or just "staff". */
} Consensus;

/** A short passage of one review, which other reviews bear out. */
typedef struct {
    uint16_t aspect; /* That it judges, or NO_ASPECT. */
    TraitTone tone;
    float merit;
    char *text;
} Excerpt;

typedef struct {
    uint64_t key;  /* Of a word or a pair of words. */
    float weight;  /* The root of its surprise, scaled so that the vector has length 1. */
    int32_t trait; /* The trait that is or holds this phrase, or -1 if it is not fit to show. */
} TraitWeight;

typedef struct {
    uint32_t reviews; /* How many were read. */
    Trait *rows;      /* The most telling first. */
    size_t count;
    TraitWeight *weights; /* By rising key. */
    size_t weight_count;
    char *kind; /* What its reviews call it, as in "this tuner", if that is unusual; or NULL. */
    char *full_kind; /* The same in full, usual or not: "clip-on tuner", "hotel". May be NULL. */
    char *town;      /* Where it stands, if it is a venue; or NULL. */
    char *landmarks; /* What it is near, though too few say so for a trait: "the zoo and Old Town".
                        May be NULL. */
    Consensus consensus[MOST_CONSENSUSES];
    size_t consensus_count;
    Excerpt excerpts[MOST_EXCERPTS]; /* The best first. */
    size_t excerpt_count;
} Traits;

/** Empty, and with one holder. Once filled, any threads may share it. */
Traits *traits_new(void);
const Traits *traits_ref(const Traits *traits);

/** Lets go of it; the last holder frees it. */
void traits_free(const Traits *traits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traits, traits_free)

/** The trait that is or holds the keyphrase of a weight, or NULL. `traits` may be NULL. */
const Trait *traits_showing(const Traits *traits, uint64_t key);

/** NULL if too few say so. */
const Consensus *traits_consensus(const Traits *traits, uint16_t aspect, TraitTone tone);

/** "praise", "fault", or NULL. */
const char *trait_tone_name(TraitTone tone);

/** In memory, in bytes. */
size_t traits_size(const Traits *traits);

GBytes *traits_to_bytes(const Traits *traits);
Traits *traits_from_bytes(GBytes *bytes, fire_error **err);
