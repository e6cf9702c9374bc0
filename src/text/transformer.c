/* A batch holds texts of exactly one length. So no work goes into padding, and a text's
 * neighbours cannot change its vector. */
#include "text/transformer.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "text/onnx.h"
#include "text/transformer_files.h"
#include "text/wordpiece.h"

enum {
    LONGEST_TEXT = 256,     /* In tokens; where sentence-transformers cuts for our encoder. */
    BATCH_TOKENS = 256,     /* Enough to keep the multipliers busy, few enough to stay in cache. */
    BATCHES_PER_ROUND = 16, /* For each thread, between two reports of progress. */
};

struct Transformer {
    WordPiece *tokenizer;
    Network *network;
    Pooling pooling;
    size_t width;
};

/* Runs texts that all have `length` tokens. */
static float *run_texts(const Transformer *transformer, const char *const *texts, size_t count,
                        size_t length, size_t *width, fire_error **err)
{
    int64_t batch[MAX(BATCH_TOKENS, LONGEST_TEXT)];
    for (size_t t = 0; t < count; t++) {
        uint32_t tokens[LONGEST_TEXT];
        wordpiece_encode(transformer->tokenizer, texts[t], tokens, LONGEST_TEXT);
        for (size_t p = 0; p < length; p++)
            batch[t * length + p] = tokens[p];
    }
    return network_run(transformer->network, batch, count, length, transformer->pooling, width,
                       err);
}

Transformer *transformer_load(const char *folder, fire_error **err)
{
    g_autoptr(Transformer) transformer = g_new0(Transformer, 1);
    g_autofree char *path = transformer_network_path(folder, err);
    transformer->tokenizer = path ? wordpiece_load(folder, err) : NULL;
    transformer->network = transformer->tokenizer ? network_load(path, err) : NULL;
    if (!transformer->network || (!network_is_whole_encoder(transformer->network) &&
                                  !pooling_read(folder, &transformer->pooling, err)))
        return NULL;

    /* An empty text shows that the network runs, and how wide its vectors are. */
    g_autofree float *trial =
        run_texts(transformer, (const char *[]){""}, 1, 2, &transformer->width, err);
    if (!trial) {
        error_prefix(err, "cannot run %s", path);
        return NULL;
    }
    return g_steal_pointer(&transformer);
}

void transformer_free(Transformer *transformer)
{
    if (!transformer)
        return;
    wordpiece_free(transformer->tokenizer);
    network_free(transformer->network);
    g_free(transformer);
}

size_t transformer_width(const Transformer *transformer)
{
    return transformer->width;
}

typedef struct {
    size_t length;                  /* Of each text, in tokens. */
    size_t count;                   /* Of texts. */
    size_t texts[BATCH_TOKENS / 2]; /* Their positions. */
    fire_error *error;
} Batch;

static GArray *plan_batches(const Transformer *transformer, const char *const *texts, size_t count)
{
    GArray *batches = g_array_new(FALSE, TRUE, sizeof(Batch));
    size_t filling[LONGEST_TEXT + 1] = {0}; /* By length: 1 + the batch that has room, or 0. */
    for (size_t t = 0; t < count; t++) {
        uint32_t tokens[LONGEST_TEXT];
        size_t length = wordpiece_encode(transformer->tokenizer, texts[t], tokens, LONGEST_TEXT);
        if (!filling[length])
            filling[length] = g_array_set_size(batches, batches->len + 1)->len;

        Batch *batch = &g_array_index(batches, Batch, filling[length] - 1);
        batch->length = length;
        batch->texts[batch->count++] = t;
        if ((batch->count + 1) * length > BATCH_TOKENS)
            filling[length] = 0;
    }
    return batches;
}

typedef struct {
    const Transformer *transformer;
    const char *const *texts;
    Batch *batches;
    float *vectors;
} Round;

static void run_batch(void *context, size_t number, size_t end G_GNUC_UNUSED,
                      int worker G_GNUC_UNUSED)
{
    const Round *round = context;
    Batch *batch = &round->batches[number];
    const char *texts[G_N_ELEMENTS(batch->texts)];
    for (size_t t = 0; t < batch->count; t++)
        texts[t] = round->texts[batch->texts[t]];

    size_t width = 0;
    g_autofree float *vectors =
        run_texts(round->transformer, texts, batch->count, batch->length, &width, &batch->error);
    if (vectors && width != round->transformer->width)
        error_set(&batch->error, FIRE_BAD_INPUT, "the model's vectors vary in width");
    for (size_t t = 0; vectors && !batch->error && t < batch->count; t++)
        memcpy(round->vectors + batch->texts[t] * width, vectors + t * width,
               width * sizeof *vectors);
}

static bool run_round(Round *round, size_t batches, int threads, size_t *done, fire_error **err)
{
    parallel_for(threads, batches, 1, run_batch, round);
    bool ok = true;
    for (size_t b = 0; b < batches; b++) {
        *done += round->batches[b].count;
        if (round->batches[b].error)
            ok = error_propagate(err, round->batches[b].error);
    }
    return ok;
}

float *transformer_run(const Transformer *transformer, const char *const *texts, size_t count,
                       const char *stage, const fire_options *options, fire_error **err)
{
    g_autofree float *vectors = try_new(float, count * transformer->width, err);
    if (!vectors)
        return NULL;

    g_autoptr(GArray) batches = plan_batches(transformer, texts, count);
    int threads = options_threads(options);
    size_t per_round = (size_t)threads * BATCHES_PER_ROUND, done = 0;
    for (size_t b = 0; b < batches->len; b += per_round) {
        Round round = {transformer, texts, &g_array_index(batches, Batch, b), vectors};
        if (!run_round(&round, MIN(per_round, batches->len - b), threads, &done, err) ||
            (batches->len > per_round && !progress_report(options, stage, done, count, err)))
            return NULL;
    }
    return g_steal_pointer(&vectors);
}
