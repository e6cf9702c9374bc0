/* Threads read chunks of reviews into mentions of their own, which are then joined in order. */
#include "extract/builtin/builtin.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "extract/builtin/review_mentions.h"

enum { GRAIN = 32, CHUNKS = 128 };

typedef struct {
    const Tagger *tagger;
    const Review *reviews;
    Mentions *found[CHUNKS];
    fire_error *errors[CHUNKS];
} Batch;

static void read_chunk(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    Batch *batch = context;
    Mentions *mentions = batch->found[begin / GRAIN] = mentions_new();
    fire_error **err = &batch->errors[begin / GRAIN];
    for (const Review *review = batch->reviews + begin; review < batch->reviews + end; review++)
        if ((review->part != PART_NONE &&
             !review_mentions_add(batch->tagger, review, mentions, err)) ||
            !mentions_end_review(mentions, err))
            return;
}

static bool read_batch(Batch *batch, size_t count, int threads, Mentions *all, fire_error **err)
{
    parallel_for(threads, count, GRAIN, read_chunk, batch);
    bool ok = true;
    for (size_t c = 0; c < parallel_chunks(count, GRAIN); c++) {
        if (batch->errors[c])
            ok = error_propagate(err, batch->errors[c]);
        for (size_t r = 0; ok && r < batch->found[c]->reviews; r++)
            ok = mentions_copy_review(all, batch->found[c], r, err);
        mentions_free(batch->found[c]);
    }
    return ok;
}

Mentions *builtin_extract(const Tagger *tagger, const Reviews *reviews, const fire_options *options,
                          fire_error **err)
{
    g_autoptr(Mentions) all = mentions_new();
    for (size_t done = 0; done < reviews->count;) {
        Batch batch = {tagger, reviews->rows + done};
        size_t count = MIN(reviews->count - done, GRAIN * CHUNKS);
        done += count;
        if (!read_batch(&batch, count, options_threads(options), all, err) ||
            !progress_report(options, "finding mentions", done, reviews->count, err))
            return NULL;
    }
    return g_steal_pointer(&all);
}
