/* Lemmas: the training mentions' phrases, each standing for all of its forms. They are what gets
 * clustered. */
#pragma once

#include "aspects/aspects.h"
#include "aspects/people.h"
#include "base/hash_index.h"
#include "extract/mentions.h"
#include "text/words.h"

/** What a topic is good for. */
typedef enum {
    TOPIC_SOLID,   /* Reviews treat it as a part or property of the item: it can found an aspect.
                    */
    TOPIC_WEAK,    /* It can only join one. */
    TOPIC_FOREIGN, /* Nothing of the item: a name, or the reviewer's own ("my guitar"). */
    TOPIC_WHOLE,   /* The item itself: "hotel", "experience". */
} TopicKind;

typedef struct {
    const char *text; /* The commonest of its forms: "rooms" also stands for "room". */
    uint64_t key;
    size_t mentions;
    People people;
    uint32_t group;  /* Its cluster, or NO_KEY. */
    float closeness; /* The cosine to its cluster's centre. */
    TopicKind kind;
    bool implicit; /* Other words imply it, and hardly any review has its own. */
} Lemma;

typedef struct {
    Lemma *rows; /* The commonest first. */
    size_t count;
    uint32_t *lemma_of; /* For each number in the mentions' phrases; NO_KEY if it is no lemma. */
    float *vectors;     /* [count][width], once embedded. */
    size_t width;
} Lemmas;

/** The `most` commonest phrases of that side. The texts are borrowed from `mentions`. */
Lemmas *lemmas_collect(const Reviews *reviews, const Mentions *mentions, Side side, size_t most,
                       fire_error **err);
void lemmas_free(Lemmas *lemmas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lemmas, lemmas_free)

/** What a phrase shares with its other forms. `words` is scratch space, and is left holding it. */
uint64_t lemma_key(Side side, const char *phrase, Words *words);

static inline uint32_t mention_phrase(const Mention *mention, Side side)
{
    return side == SIDE_TOPIC  ? mention->topic
           : side == SIDE_NEED ? mention->need
                               : mention->feature;
}

/** NULL if the mention has no phrase of that side, or one that was left out. */
static inline Lemma *mention_lemma(const Lemmas *lemmas, const Mention *mention, Side side)
{
    uint32_t phrase = mention_phrase(mention, side);
    return phrase == NO_STRING || lemmas->lemma_of[phrase] == NO_KEY
               ? NULL
               : &lemmas->rows[lemmas->lemma_of[phrase]];
}

static inline const float *lemma_vector(const Lemmas *lemmas, const Lemma *lemma)
{
    return lemmas->vectors + (size_t)(lemma - lemmas->rows) * lemmas->width;
}

/** Walks the training rows' mentions:
 *      for (MentionIterator walk = {reviews, mentions}; mention_next(&walk);) */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions;
    const Mention *mention;
    size_t review;
    uint64_t person;
} MentionIterator;

bool mention_next(MentionIterator *walk);
