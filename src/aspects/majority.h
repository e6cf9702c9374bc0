/* Finds the commonest of many aspects if it has a majority (Boyer and Moore, 1991). */
#pragma once

#include <stdint.h>

typedef struct {
    uint32_t aspect, lead, votes;
} MajorityVote;

static inline void majority_vote(MajorityVote *majority, uint32_t aspect)
{
    if (majority->lead == 0)
        majority->aspect = aspect;
    majority->lead += majority->aspect == aspect ? 1 : -1;
    majority->votes++;
}
