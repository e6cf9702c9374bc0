/* Reviews, with what the stages have found in them. */
#pragma once

#include "extract/mentions.h"

/** What a rating says of its user once the item is allowed for, and the other way round. It is
 *  kept for each review, so that a bias follows when reviews are added or erased. */
typedef struct {
    float user, item;
} Residual;

/** Borrows all three. */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions; /* With their aspects assigned. */
    Residual *residuals;      /* For each review. */
} Corpus;

typedef enum { OWNER_USER, OWNER_ITEM, OWNERS } Owner;

static inline uint32_t review_owner(const Review *review, Owner owner)
{
    return owner == OWNER_USER ? review->user : review->item;
}

static inline const StringTable *owner_names(const Reviews *reviews, Owner owner)
{
    return owner == OWNER_USER ? reviews->users : reviews->items;
}

static inline uint16_t mention_aspect(const Mention *mention, Owner owner)
{
    return owner == OWNER_USER ? mention->user_aspect : mention->item_aspect;
}
