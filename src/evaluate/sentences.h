/* One system's sentences, with what each claims and what was found of it. */
#pragma once

#include "evaluate/eval_data.h"
#include "profile/votes.h"

#define NO_ROW SIZE_MAX

/** An aspect that a sentence cites. */
typedef struct {
    uint16_t aspect;
    bool of[OWNERS]; /* Is it put as the user's need? As the item's feature? */
    Verdict tone;    /* What it says of the item. */
    bool reason;     /* It moves the score, and is not mere evidence. */
} Claim;

enum { MOST_CLAIMS = 10 };

/** The paper's five questions about a sentence. */
typedef enum { NEED_ALIGNED, FEATURE_ALIGNED, HAS_NEED, HAS_FEATURE, HAS_LINK, CHECKS } Check;

extern const char *const check_keys[CHECKS];

/** Its strings belong to its set. What is unknown is NULL or NaN. */
typedef struct {
    const char *text;
    const char *reference;     /* The held-out review, ... */
    const char *feature;       /* ... and the word for what it judges. */
    size_t row;                /* That review in the project, or NO_ROW. */
    double stars;              /* The predicted rating, ... */
    Sentiment sentiment;       /* ... and, if there is one, sentiment. */
    Claim claims[MOST_CLAIMS]; /* The weightiest first. */
    size_t claim_count;

    float checks[CHECKS]; /* 1 or 0. */
    float tone;           /* As an outside reader finds it, from 0, negative, to 1. */
} Sentence;

typedef struct Sentences {
    const char *system;
    Sentence *rows; /* In no meaningful order. */
    size_t count, capacity;
    size_t sample_size; /* The first so many are judged, ... */
    size_t worded;      /* ... and have their wording measured. */
    GStringChunk *texts;
    const struct Sentences *paired_with; /* A set of the same rows in the same order, or NULL. */
} Sentences;

Sentences *sentences_new(const char *system);
void sentences_free(Sentences *sentences);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentences, sentences_free)

/** Adds a copy of `text`, of which nothing else is known. The result lasts until the next call. */
Sentence *sentences_add(Sentences *sentences, const char *text, fire_error **err);

/** The same, for a row of the project. */
Sentence *sentences_add_for(Sentences *sentences, const char *text, const EvalData *data,
                            size_t row, fire_error **err);

/** Ignores NO_ASPECT, a repeat, and claims past the last that fits. */
void sentence_claim(Sentence *sentence, Claim claim);

/** Claims a mention's aspects, which under the paper's method are two. */
void sentence_claim_mention(Sentence *sentence, const Mention *mention);

/** The one word that stands for a topic, within its text. NULL stays NULL. */
const char *feature_word(const char *topic);
