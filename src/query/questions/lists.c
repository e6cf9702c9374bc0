/* A list for each of many users: those of "users" or of "users_file", or else everyone. The entries
 * are those of `recommend`. They come in order, as rows or in the file "output". */
#include "base/parallel.h"
#include "base/progress.h"
#include "data/id_lists.h"
#include "project/view.h"
#include "query/list_table.h"
#include "query/output_path.h"
#include "query/question.h"
#include "query/recommender.h"

/* Each thread keeps its view, and the captions that it has written, for one batch. So a batch is as
 * long as an erasure may wait, and as large as its entries may be held in memory. */
enum { USERS_PER_CHUNK = 64, CHUNKS_PER_THREAD = 8, BRIEF_CHUNKS_PER_THREAD = 64 };

typedef struct {
    json_t *entries;
    fire_error *error;
} ListChunk;

typedef struct {
    fire_project *project;
    const fire_options *options;
    const char *const *items;
    Writer *writer; /* NULL if the rows go to the caller. */
    json_t *answer;
    size_t rows;

    /* The batch under way. */
    GStrv users;
    ListChunk *chunks;
    Recommender **recommenders; /* For each thread, from its first chunk on. */
} Lists;

static void make_chunk(void *data, size_t begin, size_t end, int worker)
{
    const Lists *lists = data;
    ListChunk *chunk = &lists->chunks[begin / USERS_PER_CHUNK];
    Recommender **recommender = &lists->recommenders[worker];
    if (!*recommender)
        *recommender = recommender_open(lists->project, lists->options, &chunk->error);
    chunk->entries = json_array();
    for (size_t u = begin; !chunk->error && u < end; u++) {
        g_auto(Answer) list =
            recommender_list(*recommender, lists->users[u], lists->items, &chunk->error);
        g_autoptr(json_t) entries = answer_to_json(list);
        json_array_extend(chunk->entries, entries);
    }
}

static bool give_entry(Lists *lists, const json_t *entry, fire_error **err)
{
    lists->rows++;
    if (lists->writer)
        return list_table_add(lists->writer, entry, options_switch(lists->options, OPT_BRIEF), err);
    g_autofree char *line = json_to_line(entry);
    return answer_row(lists->answer, line, lists->options, err);
}

static bool make_batch(Lists *lists, GStrv users, size_t count, fire_error **err)
{
    size_t chunk_count = parallel_chunks(count, USERS_PER_CHUNK);
    g_autofree ListChunk *chunks = lists->chunks = g_new0(ListChunk, chunk_count);
    int threads = options_threads(lists->options);
    g_autofree Recommender **recommenders = lists->recommenders = g_new0(Recommender *, threads);
    lists->users = users;
    parallel_for(threads, count, USERS_PER_CHUNK, make_chunk, lists);
    for (int t = 0; t < threads; t++)
        recommender_free(recommenders[t]);

    bool ok = true;
    for (ListChunk *chunk = chunks; chunk < chunks + chunk_count; chunk++) {
        if (chunk->error)
            ok = error_propagate(err, chunk->error);
        for (size_t e = 0; ok && e < json_array_size(chunk->entries); e++)
            ok = give_entry(lists, json_array_get(chunk->entries, e), err);
        json_decref(chunk->entries);
    }
    return ok;
}

static bool make_all(Lists *lists, GStrv users, fire_error **err)
{
    size_t count = g_strv_length(users);
    size_t chunks =
        options_switch(lists->options, OPT_BRIEF) ? BRIEF_CHUNKS_PER_THREAD : CHUNKS_PER_THREAD;
    size_t batch = (size_t)options_threads(lists->options) * chunks * USERS_PER_CHUNK;
    for (size_t done = 0; done < count; done += batch)
        if (!progress_report(lists->options, "listing", done, count, err) ||
            !make_batch(lists, users + done, MIN(batch, count - done), err))
            return false;
    return true;
}

static GStrv choose_users(fire_project *project, const json_t *arguments,
                          const fire_options *options, fire_error **err)
{
    const char *file = json_text_at(arguments, "users_file");
    if (file && json_object_get(arguments, "users"))
        return fail_null(err, FIRE_BAD_INPUT, "give either an array of users or a file");
    if (json_object_get(arguments, "users"))
        return argument_texts(arguments, "users");
    if (file)
        return users_read(file, options, err);
    g_autoptr(View) view = view_open(project, err);
    return view ? view_all_users(view, err) : NULL;
}

static json_t *write_file(Lists *lists, GStrv users, const char *path, fire_error **err)
{
    g_autoptr(Writer) writer = lists->writer =
        output_path_check(path, err)
            ? list_table_new(path, options_switch(lists->options, OPT_BRIEF), err)
            : NULL;
    if (!writer || !make_all(lists, users, err) || !writer_finish(writer, err))
        return NULL;
    return json_pack("{ss sI sI}", "path", path, "users", (json_int_t)g_strv_length(users), "rows",
                     (json_int_t)lists->rows);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    if (options_given(options, OPT_LLM))
        return fail_null(
            err, FIRE_BAD_INPUT,
            "--llm takes one list at a time; for many, write them to a file and give it to `fire explain --pairs`");
    const char *file = json_text_at(arguments, "file"), *path = json_text_at(arguments, "output");
    g_auto(GStrv) items =
        file ? items_read(file, options, err) : argument_texts(arguments, "items");
    g_auto(GStrv) users = items || !file ? choose_users(project, arguments, options, err) : NULL;
    if (!users)
        return NULL;

    g_autoptr(json_t) answer = json_array();
    Lists lists = {project, options, (const char *const *)items, .answer = answer};
    if (path)
        return write_file(&lists, users, path, err);
    return make_all(&lists, users, err) ? g_steal_pointer(&answer) : NULL;
}

const Question lists_question = {
    "lists",
    run,
    FOR_RECOMMEND,
    {{"users", ARGUMENT_TEXTS}, {"users_file"}, {"items", ARGUMENT_TEXTS}, {"file"}, {"output"}},
};
