#include "aspects/traits/keyphrase_counts.h"

#include "aspects/people.h"
#include "aspects/traits/occurrences.h"

#include <math.h>
#include <stdalign.h>

enum { SAMPLE_BYTES = 12 * 1000 * 1000 }; /* About two million words. */

/* The bytes are a CountsHeader, and then a KeyphraseCount for each key, in rising order. So they
 * are used where they lie, and loading costs nothing. */
typedef struct {
    double sampled; /* The share of the rows that were read. */
    double amount;  /* The sum of every keyphrase's reviews, also of those too rare to keep. */
} CountsHeader;

typedef struct {
    uint64_t key;
    uint32_t reviews;
    uint8_t shares[28]; /* Of its occurrences, in 255ths, for each Usage. */
} KeyphraseCount;
G_STATIC_ASSERT(USAGES <= 28 && sizeof(KeyphraseCount) == 40);

struct KeyphraseCounts {
    GBytes *bytes;
    const CountsHeader *header;
    const KeyphraseCount *rows;
    size_t count;
};

static int by_key(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static GArray *training_rows(const Reviews *reviews)
{
    GArray *rows = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN)
            g_array_append_val(rows, r);
    return rows;
}

/* Returns the share that it read. */
static double read_sample(Occurrences *sample, const Reviews *reviews, const uint32_t *rows,
                          size_t count)
{
    size_t bytes = 1;
    for (size_t r = 0; r < count; r++)
        bytes += strlen(reviews->rows[rows[r]].text);
    double share = MIN(1, SAMPLE_BYTES / (double)bytes);
    for (size_t r = 0; r < count; r++)
        if (floor((double)(r + 1) * share) > floor((double)r * share) &&
            !occurrences_add(sample, rows[r], reviews->rows[rows[r]].text, NULL))
            return share * (double)r / (double)count;
    return share;
}

static GBytes *pack_counts(const Occurrences *sample, double sampled)
{
    GByteArray *bytes = g_byte_array_new();
    CountsHeader header = {sampled, (double)sample->amount};
    g_byte_array_append(bytes, (const uint8_t *)&header, sizeof header);
    for (uint32_t p = 0; p < hash_index_count(sample->postings); p++) {
        const Posting *posting = hash_index_row(sample->postings, p);
        if (posting->reviews < SEVERAL_PEOPLE)
            continue;
        KeyphraseCount row = {hash_index_key(sample->postings, p), posting->reviews};
        float shares[USAGES];
        posting_usages(sample, posting, shares);
        for (Usage usage = 0; usage < USAGES; usage++)
            row.shares[usage] = (uint8_t)lroundf(UINT8_MAX * shares[usage]);
        g_byte_array_append(bytes, (const uint8_t *)&row, sizeof row);
    }
    qsort(bytes->data + sizeof header, (bytes->len - sizeof header) / sizeof(KeyphraseCount),
          sizeof(KeyphraseCount), by_key);
    return g_byte_array_free_to_bytes(bytes);
}

KeyphraseCounts *keyphrase_counts_new(const Reviews *reviews, const uint32_t *rows, size_t count)
{
    g_autoptr(GArray) training = rows ? NULL : training_rows(reviews);
    g_autoptr(Occurrences) sample = occurrences_new();
    double sampled = rows ? read_sample(sample, reviews, rows, count)
                          : read_sample(sample, reviews, (uint32_t *)training->data, training->len);
    g_autoptr(GBytes) bytes = pack_counts(sample, sampled);
    return keyphrase_counts_from_bytes(bytes, NULL);
}

void keyphrase_counts_free(KeyphraseCounts *counts)
{
    if (counts)
        g_bytes_unref(counts->bytes);
    g_free(counts);
}

GBytes *keyphrase_counts_to_bytes(const KeyphraseCounts *counts)
{
    return g_bytes_ref(counts->bytes);
}

KeyphraseCounts *keyphrase_counts_from_bytes(GBytes *bytes, fire_error **err)
{
    size_t size = 0;
    const CountsHeader *header = g_bytes_get_data(bytes, &size);
    if (size % sizeof(KeyphraseCount) != sizeof *header || (uintptr_t)header % alignof(double) ||
        !(header->sampled >= 0 && header->sampled <= 1) || !(header->amount >= 0))
        return fail_null(err, FIRE_BAD_INPUT, "the counts of keyphrases are damaged");
    KeyphraseCounts *counts = g_new(KeyphraseCounts, 1);
    *counts = (KeyphraseCounts){g_bytes_ref(bytes), header, (const KeyphraseCount *)(header + 1),
                                size / sizeof(KeyphraseCount)};
    return counts;
}

double keyphrase_counts_sampled(const KeyphraseCounts *counts)
{
    return counts->header->sampled;
}

static const KeyphraseCount *find_count(const KeyphraseCounts *counts, uint64_t key)
{
    return bsearch(&key, counts->rows, counts->count, sizeof *counts->rows, by_key);
}

/* The reviews in hand count too, though the sample may have missed them or come before them. */
double keyphrase_expected(const KeyphraseCounts *counts, const Occurrences *own, uint32_t posting)
{
    const KeyphraseCount *found = find_count(counts, hash_index_key(own->postings, posting));
    double reviews = ((const Posting *)hash_index_row(own->postings, posting))->reviews;
    double usual = MAX(found ? found->reviews : 1, reviews * counts->header->sampled);
    return usual * (double)own->amount / MAX(counts->header->amount, 1);
}

size_t keyphrase_usages(const KeyphraseCounts *counts, uint64_t key, float shares[USAGES])
{
    const KeyphraseCount *found = find_count(counts, key);
    for (Usage usage = 0; usage < USAGES; usage++)
        shares[usage] = found ? (float)found->shares[usage] / UINT8_MAX : 0;
    return found ? found->reviews : 0;
}
