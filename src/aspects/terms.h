/* The distinct phrases of the training mentions, which are what gets clustered. */
#pragma once

#include "aspects/aspects.h"
#include "base/hash_index.h"
#include "extract/mentions.h"
#include "text/words.h"

/** A phrase that fewer people used may be somebody's own words, so no aspect shows it. */
enum { SEVERAL_PEOPLE = 3 };

/** Counts up to SEVERAL_PEOPLE. A review with no user is a person of its own. */
typedef struct {
    uint64_t seen[SEVERAL_PEOPLE];
    uint8_t count;
} People;

void people_add(People *people, uint64_t person);

/** What a topic is good for. */
typedef enum {
    TOPIC_SOLID,   /* Reviews treat it as a part or property of the item: it can found an aspect.
                    */
    TOPIC_WEAK,    /* It can only join one. */
    TOPIC_FOREIGN, /* The reviewer's own, and nothing of the item: "my guitar". */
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
    bool unspoken; /* Other words imply it, and hardly any review has its own. */
} Term;

typedef struct {
    Term *rows; /* The commonest first. */
    size_t count;
    uint32_t *term_of; /* For each number in the mentions' phrases; NO_KEY if it is no term. */
    bool complete;     /* None was left out. */
    float *vectors;    /* [count][width], once embedded. */
    size_t width;
} Terms;

/** The `most` commonest phrases of that side. The texts are borrowed from `mentions`. */
Terms *terms_collect(const Reviews *reviews, const Mentions *mentions, Side side, size_t most,
                     fire_error **err);
void terms_free(Terms *terms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Terms, terms_free)

/** What a phrase shares with its other forms. `words` is scratch space, and is left holding it. */
uint64_t term_key(Side side, const char *phrase, Words *words);

static inline uint32_t mention_phrase(const Mention *mention, Side side)
{
    return side == SIDE_TOPIC  ? mention->topic
           : side == SIDE_NEED ? mention->need
                               : mention->feature;
}

/** NULL if the mention has no phrase of that side, or one that was left out. */
static inline Term *mention_term(const Terms *terms, const Mention *mention, Side side)
{
    uint32_t phrase = mention_phrase(mention, side);
    return phrase == NO_STRING || terms->term_of[phrase] == NO_KEY
               ? NULL
               : &terms->rows[terms->term_of[phrase]];
}

static inline const float *term_vector(const Terms *terms, const Term *term)
{
    return terms->vectors + (size_t)(term - terms->rows) * terms->width;
}

/** Walks the training rows' mentions:
 *      for (Walk walk = {reviews, mentions}; mention_next(&walk);) */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions;
    const Mention *mention;
    size_t review;
    uint64_t person;
} MentionIterator;

bool mention_next(MentionIterator *walk);
