#include "cli/pairs.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "cli/meter.h"
#include "cli/show.h"
#include "cli/terminal.h"
#include "data/id_lists.h"
#include "query/questions.h"

enum { PAIRS_PER_CHUNK = 128, CHUNKS_PER_THREAD = 8 };

typedef struct {
    json_t *answers;
    GString *lines; /* Under --json: printing is as costly as explaining, so threads share it. */
    fire_error *error;
} Chunk;

typedef struct {
    fire_project *project;
    const fire_options *options;
    size_t batch_size, grain;
    GArray *pairs; /* Of Ids. */
    GStringChunk *ids;
    Chunk *chunks;
    size_t done, unknown;
} Stream;

static void stream_clear(Stream *stream)
{
    g_array_unref(stream->pairs);
    g_string_chunk_free(stream->ids);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

static bool read_batch(Stream *stream, Pairs *file, fire_error **err)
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
    Stream *stream = context;
    Chunk *chunk = &stream->chunks[begin / stream->grain];
    chunk->answers = ask_explain_all(stream->project, &g_array_index(stream->pairs, Ids, begin),
                                     end - begin, stream->options, &chunk->error);
    chunk->lines = g_string_new(NULL);
    if (!options_switch(stream->options, OPT_JSON))
        return;
    for (size_t a = 0; a < json_array_size(chunk->answers); a++) {
        g_autofree char *line = json_for_terminal(json_array_get(chunk->answers, a));
        g_string_append_c(g_string_append(chunk->lines, line), '\n');
    }
}

static void print_chunk(Stream *stream, const Chunk *chunk)
{
    fputs(chunk->lines->str, stdout);
    for (size_t a = 0; a < json_array_size(chunk->answers); a++) {
        const json_t *answer = json_array_get(chunk->answers, a);
        const char *error = json_text_at(answer, "error");
        stream->unknown += error != NULL;
        if (stream->done++ == 0 && !chunk->lines->len)
            show_needs(answer);
        if (chunk->lines->len)
            continue;
        if (error)
            say(RED, "No answer: %s.\n", error);
        else
            show_explanation(answer);
        say(PLAIN, "\n");
    }
}

static bool answer_batch(Stream *stream, fire_error **err)
{
    size_t count = parallel_chunks(stream->pairs->len, stream->grain);
    g_autofree Chunk *chunks = stream->chunks = g_new0(Chunk, count);
    parallel_for(options_threads(stream->options), stream->pairs->len, stream->grain, answer_chunk,
                 stream);
    meter_clear();

    bool ok = true;
    for (Chunk *chunk = chunks; chunk < chunks + count; chunk++) {
        if (chunk->error)
            ok = error_propagate(err, chunk->error);
        if (ok)
            print_chunk(stream, chunk);
        json_decref(chunk->answers);
        g_string_free(chunk->lines, true);
    }
    return ok && progress_report(stream->options, "explaining", stream->done, 0, err);
}

bool explain_pairs_file(fire_project *project, const fire_options *options, fire_error **err)
{
    g_autoptr(Pairs) file = pairs_open(options_text(options, OPT_PAIRS), options, err);
    if (!file)
        return false;

    g_auto(Stream) stream = {project,
                             options,
                             (size_t)options_threads(options) * CHUNKS_PER_THREAD * PAIRS_PER_CHUNK,
                             PAIRS_PER_CHUNK,
                             g_array_new(false, false, sizeof(Ids)),
                             g_string_chunk_new(1 << 16)};
    /* One call, so that --max-cost and --llm-concurrency hold for the whole file. */
    if (options_given(options, OPT_LLM))
        stream.batch_size = stream.grain = G_MAXINT;

    do {
        if (!read_batch(&stream, file, err) || !answer_batch(&stream, err))
            return false;
    } while (stream.pairs->len == stream.batch_size);
    return stream.unknown == 0 ||
           fail(err, FIRE_NOT_FOUND, "in %zu of %zu pairs the project knows neither user nor item",
                stream.unknown, stream.done);
}
