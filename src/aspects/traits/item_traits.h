/* What sets one item apart: traits to show, and a vector to compare it with others. */
#pragma once

#include "base/error.h"
#include "base/json.h"

#include <stdint.h>

enum { MOST_TRAITS = 12, MOST_TRAIT_WEIGHTS = 30 };

/** Project files keep these numbers. */
typedef enum {
    TRAIT_NOUN,    /* Reads after "the": "rooftop pool", "thin walls", "lack of parking". */
    TRAIT_PLACE,   /* Reads after "near": "Union Square", or with "the", "cable car". */
    TRAIT_QUALITY, /* Reads after "it is": "creamy", "easy to use". */
} TraitForm;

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
    uint16_t aspect; /* That of most of the mentions that judge it, or NO_ASPECT. */
} Trait;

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
    char *kind;    /* What its reviews call it, as in "this tuner", if that is unusual; or NULL. */
    char *excerpt; /* A short passage of praise that other reviews bear out; or NULL. */
} Traits;

/** Empty, and with one holder. Once filled, any threads may share it. */
Traits *traits_new(void);
const Traits *traits_ref(const Traits *traits);

/** Lets go of it; the last holder frees it. */
void traits_free(const Traits *traits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Traits, traits_free)

/** The trait that is or holds the keyphrase of a weight, or NULL. `traits` may be NULL. */
const Trait *traits_showing(const Traits *traits, uint64_t key);

/** "praise", "fault", or NULL. */
const char *trait_tone_name(TraitTone tone);

/** {"trait", "reviews", "tone", "quote"} */
json_t *trait_to_json(const Trait *trait);

/** An array of those. */
json_t *traits_to_json(const Traits *traits);

GBytes *traits_to_bytes(const Traits *traits);
Traits *traits_from_bytes(GBytes *bytes, fire_error **err);
