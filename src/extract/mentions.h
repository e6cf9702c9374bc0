/* What reviews judge. Every extractor gives this. */
#pragma once

#include "data/reviews.h"
#include "text/span.h"

#define NO_ASPECT UINT16_MAX

typedef struct {
    /* Numbers in `phrases`; the need and the feature may be NO_STRING. */
    uint32_t topic;         /* "noise" */
    uint32_t need;          /* Reads after "you care about": "a quiet night", "friendly staff". */
    uint32_t feature;       /* Reads after "its" or "the", and carries the tone: "thin walls". */
    float tone;             /* -1 to 1. */
    uint32_t start, length; /* The quote, as bytes of the review's text. */

    /* Where it counts in its user's profile and in its item's, once assigned. These differ only
     * under the paper's method. */
    uint16_t user_aspect, item_aspect;

    /* The words of the quote that name the thing, and those that judge it. Either is empty where
     * the review has none, and both are where the tagger did not read it. */
    Span target, opinion;
} Mention;

static inline Span mention_quote(const Mention *mention)
{
    return (Span){mention->start, mention->start + mention->length};
}

typedef struct {
    StringTable *phrases;
    Mention *rows;
    size_t count, capacity;
    size_t *first; /* Review r has rows[first[r]] up to rows[first[r + 1]]. */
    size_t reviews, first_capacity;
} Mentions;

Mentions *mentions_new(void);
void mentions_free(Mentions *mentions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mentions, mentions_free)

/** Adds a mention to the review in hand. */
bool mentions_add(Mentions *mentions, const Mention *mention, fire_error **err);

/** Moves on to the next review. Every review needs this, with mentions or without. */
bool mentions_end_review(Mentions *mentions, fire_error **err);

/** mentions_add, for a mention whose phrases are numbers in another table. */
bool mentions_add_from(Mentions *mentions, const Mention *mention, const StringTable *phrases,
                       fire_error **err);

/** Adds the mentions of another set's review, and ends the review in hand. */
bool mentions_copy_review(Mentions *mentions, const Mentions *source, size_t review,
                          fire_error **err);
