/* The keyphrases that some reviews use more than others do. */
#pragma once

#include "aspects/traits/keyphrase_counts.h"
#include "aspects/traits/occurrences.h"

typedef struct {
    uint64_t key;
    const Posting *posting;
    float expected, surprise;
} Candidate;

/** How many times commoner it is here than elsewhere. */
static inline float candidate_ratio(const Candidate *candidate)
{
    return (float)candidate->posting->reviews / candidate->expected;
}

/** An array of Candidate: those in two reviews or more, the most surprising first. It borrows
 *  from `own`. */
GArray *candidates_find(const KeyphraseCounts *usual, const Occurrences *own);

/** Whether all the words of `part` are among those of `whole`. */
bool posting_contains(const Posting *whole, const Posting *part);
