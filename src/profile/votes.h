/* A review has one vote for each aspect that it mentions, however often it does. */
#pragma once

#include "base/limits.h"
#include "profile/corpus.h"

typedef struct {
    uint16_t aspect;
    uint16_t mentions;
    float tone; /* Their mean. */
} Vote;

/** Writes a review's votes, as they count for its user or its item, and returns how many. */
size_t votes_of(const Mentions *mentions, size_t review, Owner owner, Vote votes[MAX_ASPECTS]);

typedef enum { FAULT = -1, UNCLEAR, PRAISE } Verdict;

/** A faint tone is neither praise nor a complaint. */
static inline Verdict verdict_of(double tone)
{
    return tone >= 0.2 ? PRAISE : tone <= -0.2 ? FAULT : UNCLEAR;
}
