/* Word pieces a second on one core, from the text of reviews to their mentions. */
#include "common/measure.h"
#include "data/read.h"
#include "extract/builtin/review_mentions.h"
#include "text/convnet/convnet.h"

#include <stdio.h>

enum { MOST_REVIEWS = 5000 };

static size_t count_pieces(const Review *first, const Review *end)
{
    g_autofree uint32_t *pieces = g_new(uint32_t, MOST_BYTES_READ);
    size_t count = 0;
    for (; first < end; first++)
        count += wordpiece_encode(convnet_tokenizer(), first->text, pieces, MOST_BYTES_READ) - 2;
    return count;
}

int main(int argc, const char **argv)
{
    if (argc < 2) {
        fputs("Usage: tagger REVIEWS...\n", stderr);
        return 2;
    }
    fire_error *err = NULL;
    g_autoptr(Reviews) reviews = reviews_read(argv + 1, NULL, NULL, &err);
    exit_on(err);
    g_autoptr(Tagger) tagger = tagger_new();

    const Review *end = reviews->rows + MIN(reviews->count, MOST_REVIEWS);
    g_autoptr(Mentions) mentions = mentions_new();
    double start = processor_seconds();
    for (const Review *review = reviews->rows; review < end && !err; review++)
        review_mentions_add(tagger, review, mentions, &err);
    double seconds = processor_seconds() - start;
    exit_on(err);

    printf("%s: %.0f word pieces a second on one core\n", argv[1],
           (double)count_pieces(reviews->rows, end) / seconds);
    return 0;
}
