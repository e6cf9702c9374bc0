#include "aspects/traits/candidates.h"

#include <math.h>

/* Half the Poisson deviance of k where e is expected: Dunning's (1993) log-likelihood ratio, for a
 * small part of a large corpus. */
static double surprise_of(double k, double e)
{
    return k * log(k / e) - (k - e);
}

/* Ties go by key, which keeps the order of the rows out of it. */
static int by_surprise(const void *a, const void *b)
{
    const Candidate *left = a, *right = b;
    if (left->surprise != right->surprise)
        return left->surprise < right->surprise ? 1 : -1;
    return left->key < right->key ? -1 : 1;
}

GArray *candidates_find(const KeyphraseCounts *usual, const Occurrences *own)
{
    GArray *candidates = g_array_new(false, false, sizeof(Candidate));
    for (uint32_t p = 0; p < hash_index_count(own->postings); p++) {
        const Posting *posting = hash_index_row(own->postings, p);
        double expected = posting->reviews > 1 ? keyphrase_expected(usual, own, p) : INFINITY;
        if (posting->reviews <= expected)
            continue;
        Candidate candidate = {hash_index_key(own->postings, p), posting, (float)expected,
                               (float)surprise_of(posting->reviews, expected)};
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, by_surprise);
    return candidates;
}

bool posting_contains(const Posting *whole, const Posting *part)
{
    size_t shared = 0;
    for (size_t p = 0; p < part->length; p++)
        for (size_t w = 0; w < whole->length; w++)
            shared += part->stems[p] == whole->stems[w];
    return shared >= part->length;
}
