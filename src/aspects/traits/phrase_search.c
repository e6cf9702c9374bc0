#include "aspects/traits/phrase_search.h"

#include "aspects/traits/spelling.h"

size_t count_uses(const OpinionContext *item, const Posting *posting, Usage usage)
{
    size_t reviews = 0;
    uint32_t counted = NO_KEY;
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;
         at = occurrence_at(item->own, at->previous))
        if (at->usages & USED(usage) && at->row != counted) {
            reviews++;
            counted = at->row;
        }
    return reviews;
}

static bool shares_a_stem(const Posting *one, const Posting *other)
{
    for (size_t a = 0; other && a < one->length; a++)
        for (size_t b = 0; b < other->length; b++)
            if (one->stems[a] == other->stems[b])
                return true;
    return false;
}

/* Ties go by key, which keeps the order of the rows out of it. */
uint64_t best_phrase(FormContext forms, const OpinionContext *item, MeritFn *merit_of,
                     uint64_t taken)
{
    const Posting *other = hash_index_find(item->own->postings, taken);
    uint64_t best = 0;
    size_t most = 0;
    for (uint32_t p = 0; p < hash_index_count(item->own->postings); p++) {
        const Posting *posting = hash_index_row(item->own->postings, p);
        uint64_t key = hash_index_key(item->own->postings, p);
        bool may_be = item->count <= FEW_REVIEWS || posting->reviews >= MAX(2, 0.08 * item->count);
        size_t merit = may_be && !shares_a_stem(posting, other) ? merit_of(forms, item, p) : 0;
        if (merit > most || (merit == most && key < best)) {
            best = key;
            most = merit;
        }
    }
    return best;
}

char *spell_key(const OpinionContext *item, uint64_t key, Usage usage)
{
    const Posting *posting = hash_index_find(item->own->postings, key);
    return posting ? spell_phrase(item->reviews, item->own, posting, usage, 0, &(uint32_t){0})
                   : NULL;
}
