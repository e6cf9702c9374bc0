#include "aspects/traits/occurrences.h"

#include "base/memory.h"

Occurrences *occurrences_new(void)
{
    Occurrences *occurrences = g_new0(Occurrences, 1);
    occurrences->postings = hash_index_new(sizeof(Posting));
    occurrences->reader = keyphrase_reader_new();
    return occurrences;
}

void occurrences_free(Occurrences *occurrences)
{
    if (!occurrences)
        return;
    hash_index_free(occurrences->postings);
    keyphrase_reader_free(occurrences->reader);
    g_free(occurrences->rows);
    g_free(occurrences);
}

static void add_occurrence(Occurrences *occurrences, uint32_t row, const Keyphrase *phrase)
{
    Posting *posting = hash_index_enter(occurrences->postings, phrase->key);
    if (!posting->reviews) {
        *posting = (Posting){.length = keyphrase_length(phrase),
                             .joined = keyphrase_has(phrase, USAGE_JOINED),
                             .last = NO_KEY};
        memcpy(posting->stems, phrase->stems, sizeof posting->stems);
    }
    if (posting->last == NO_KEY || occurrences->rows[posting->last].row != row) {
        posting->reviews++;
        occurrences->amount++;
    }
    occurrences->rows[occurrences->count] =
        (Occurrence){phrase->passage,        row, posting->last, phrase->usages, phrase->noun_bytes,
                     phrase->adjective_bytes};
    posting->last = occurrences->count++;
}

bool occurrences_add(Occurrences *occurrences, uint32_t row, const char *text, fire_error **err)
{
    size_t count = 0;
    const Keyphrase *phrases = keyphrases_read(occurrences->reader, text, &count);
    if (!try_reserve(occurrences->rows, &occurrences->capacity, occurrences->count + count, err))
        return false;
    for (size_t p = 0; p < count; p++)
        add_occurrence(occurrences, row, &phrases[p]);
    return true;
}

size_t posting_usages(const Occurrences *occurrences, const Posting *posting, float shares[USAGES])
{
    size_t count = 0, counts[USAGES] = {0};
    for (const Occurrence *at = occurrence_at(occurrences, posting->last); at;
         at = occurrence_at(occurrences, at->previous), count++)
        for (Usage usage = 0; usage < USAGES; usage++)
            counts[usage] += at->usages >> usage & 1;
    for (Usage usage = 0; usage < USAGES; usage++)
        shares[usage] = (float)counts[usage] / (float)count;
    return count;
}
