/* Every keyphrase of some reviews, with where it occurs. */
#pragma once

#include "aspects/traits/keyphrases.h"
#include "base/error.h"
#include "base/hash_index.h"

typedef struct {
    Span passage;
    uint32_t row;
    uint32_t previous; /* The same keyphrase's occurrence before this, or NO_KEY. */
    uint32_t usages;
    uint8_t noun_bytes, adjective_bytes; /* As in a Keyphrase. */
} Occurrence;

typedef struct {
    uint64_t stems[LONGEST_KEYPHRASE];
    uint32_t length; /* In words. */
    bool joined;
    uint32_t reviews;
    uint32_t last; /* Its last occurrence. */
} Posting;

typedef struct Occurrences {
    HashIndex *postings; /* By key. */
    Occurrence *rows;
    size_t count, capacity;
    size_t amount; /* Of text: the sum of every keyphrase's reviews. */
    KeyphraseReader *reader;
} Occurrences;

Occurrences *occurrences_new(void);
void occurrences_free(Occurrences *occurrences);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Occurrences, occurrences_free)

/** Adds those of one review. Each row may be added once. */
bool occurrences_add(Occurrences *occurrences, uint32_t row, const char *text, fire_error **err);

/** NO_KEY is NULL. One review's come together, so this walks them all, the last first:
 *      for (o = occurrence_at(all, posting->last); o; o = occurrence_at(all, o->previous)) */
static inline const Occurrence *occurrence_at(const Occurrences *occurrences, uint32_t number)
{
    return number == NO_KEY ? NULL : &occurrences->rows[number];
}

/** Writes the share of its occurrences that have each usage, and returns how many there are. */
size_t posting_usages(const Occurrences *occurrences, const Posting *posting, float shares[USAGES]);
