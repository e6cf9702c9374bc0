/* Many pairs: those of an array, or of a file, which is streamed through every core, in order. */
#include "base/parallel.h"
#include "base/progress.h"
#include "data/id_lists.h"
#include "query/question.h"
#include "query/training_pairs.h"

enum { PAIRS_PER_CHUNK = 128, CHUNKS_PER_THREAD = 8 };

typedef struct {
    GPtrArray *lines; /* Printing is as costly as explaining, so threads share it. */
    fire_error *error;
} PairChunk;

typedef struct {
    fire_project *project;
    const fire_options *options;
    size_t batch_size, grain;
    GArray *pairs; /* Of Ids. */
    GStringChunk *ids;
    PairChunk *chunks;
    size_t done;
    json_t *answer;
    TrainingPairs *training; /* Under --training-only. */
    size_t checked, held_out;
} PairStream;

static void stream_clear(PairStream *stream)
{
    g_array_unref(stream->pairs);
    g_string_chunk_free(stream->ids);
    training_pairs_free(stream->training);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PairStream, stream_clear)

static bool read_batch(PairStream *stream, Pairs *file, fire_error **err)
{
    g_array_set_size(stream->pairs, 0);
    g_string_chunk_clear(stream->ids);
    fire_error *error = NULL;
    Ids ids;
    while (stream->pairs->len < stream->batch_size &&
           pairs_next(file, &ids.user, &ids.item, &error)) {
        ids.user = ids.user ? g_string_chunk_insert(stream->ids, ids.user) : NULL;
        ids.item = g_string_chunk_insert(stream->ids, ids.item);
        g_array_append_val(stream->pairs, ids);
    }
    return !error || error_propagate(err, error);
}

static void answer_chunk(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    PairStream *stream = context;
    PairChunk *chunk = &stream->chunks[begin / stream->grain];
    const Ids *pairs = &g_array_index(stream->pairs, Ids, begin);
    size_t count = end - begin;
    g_autoptr(json_t) answers =
        stream->training
            ? training_pairs_explain(stream->training, pairs, count, &chunk->error)
            : explain_pairs(stream->project, pairs, count, stream->options, &chunk->error);
    chunk->lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t a = 0; a < json_array_size(answers); a++)
        g_ptr_array_add(chunk->lines, json_to_line(json_array_get(answers, a)));
}

static bool answer_batch(PairStream *stream, fire_error **err)
{
    size_t count = parallel_chunks(stream->pairs->len, stream->grain);
    g_autofree PairChunk *chunks = stream->chunks = g_new0(PairChunk, count);
    parallel_for(options_threads(stream->options), stream->pairs->len, stream->grain, answer_chunk,
                 stream);

    bool ok = true;
    for (PairChunk *chunk = chunks; chunk < chunks + count; chunk++) {
        if (chunk->error)
            ok = error_propagate(err, chunk->error);
        for (size_t l = 0; ok && l < chunk->lines->len; l++, stream->done++)
            ok = answer_row(stream->answer, chunk->lines->pdata[l], stream->options, err);
        g_ptr_array_unref(chunk->lines);
    }
    return ok && progress_report(stream->options, "explaining", stream->done, 0, err);
}

/* A sample of each batch is enough, and looking up every pair would slow a long file. */
static bool check_batch(PairStream *stream, fire_error **err)
{
    const Ids *pairs = (const Ids *)stream->pairs->data;
    size_t count = stream->training ? 0 : MIN(stream->pairs->len, PAIRS_PER_CHUNK);
    stream->checked += count;
    return count_held_out(stream->project, pairs, count, &stream->held_out, err);
}

static bool explain_file(fire_project *project, const char *path, const fire_options *options,
                         json_t *answer, fire_error **err)
{
    g_autoptr(Pairs) file = pairs_open(path, options, err);
    if (!file)
        return false;

    g_auto(PairStream) stream = {project,
                                 options,
                                 (size_t)options_threads(options) * CHUNKS_PER_THREAD *
                                     PAIRS_PER_CHUNK,
                                 PAIRS_PER_CHUNK,
                                 g_array_new(false, false, sizeof(Ids)),
                                 g_string_chunk_new(1 << 16),
                                 .answer = answer};
    /* One call, so that --max-cost and --llm-concurrency hold for the whole file. */
    if (options_given(options, OPT_LLM))
        stream.batch_size = stream.grain = G_MAXINT;
    if (options_switch(options, OPT_TRAINING_ONLY)) {
        stream.training = training_pairs_new(project, options, err);
        if (!stream.training)
            return false;
    }

    do {
        if (!read_batch(&stream, file, err) || !answer_batch(&stream, err) ||
            !check_batch(&stream, err))
            return false;
    } while (stream.pairs->len == stream.batch_size);
    warn_of_held_out(stream.held_out, stream.checked, options);
    return true;
}

static json_t *explain_array(fire_project *project, const json_t *array,
                             const fire_options *options, fire_error **err)
{
    size_t count = json_array_size(array);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autofree Ids *pairs = g_new(Ids, count);
    for (size_t p = 0; p < count; p++) {
        char *user = id_from_json(json_object_get(json_array_get(array, p), "user"));
        char *item = id_from_json(json_object_get(json_array_get(array, p), "item"));
        g_ptr_array_add(texts, user);
        g_ptr_array_add(texts, item);
        pairs[p] = (Ids){user, item};
    }
    return (options_switch(options, OPT_TRAINING_ONLY) ? explain_training_pairs : explain_pairs)(
        project, pairs, count, options, err);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const json_t *pairs = json_object_get(arguments, "pairs");
    const char *file = json_text_at(arguments, "file");
    if (file ? pairs != NULL : !json_is_array(pairs))
        return fail_null(err, FIRE_BAD_INPUT, "give either an array of pairs or a file");
    if (pairs)
        return explain_array(project, pairs, options, err);
    g_autoptr(json_t) answer = json_array();
    return explain_file(project, file, options, answer, err) ? g_steal_pointer(&answer) : NULL;
}

const Question pairs_question = {"pairs", run, FOR_EXPLAIN, {{"pairs", ARGUMENT_JSON}, {"file"}}};
