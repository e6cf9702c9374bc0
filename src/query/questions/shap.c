/* Exact SHAP values for the rows of a file. "top" adds each output's largest, by name. */
#include "forest/shap.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "query/question.h"
#include "table/numbers.h"

#include <math.h>

enum {
    GRAIN = 64,

};

typedef struct {
    const Forest *forest;
    const Shap *shap;
    NumberTable *table;
    size_t columns, outputs;
    size_t done, count, capacity; /* Rows before the batch, in it, and that it can hold. */
    float *rows;
    double *margins, *contributions;
    GString **lines; /* For each row. */
    size_t top;
    json_t *answer;
} ShapStream;

static void stream_clear(ShapStream *stream)
{
    number_table_free(stream->table);
    g_free(stream->rows);
    g_free(stream->margins);
    g_free(stream->contributions);
    g_free(stream->lines);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShapStream, stream_clear)

static bool stream_open(ShapStream *stream, const char *path, const fire_options *options,
                        fire_error **err)
{
    size_t columns = stream->columns = forest_columns(stream->forest);
    size_t outputs = stream->outputs = forest_outputs(stream->forest);
    size_t capacity = stream->capacity = (size_t)SHAP_BLOCK * options_threads(options);
    g_autofree const char **names = g_new(const char *, columns);
    for (size_t c = 0; c < columns; c++)
        names[c] = forest_column_name(stream->forest, c);

    return (stream->table = number_table_open(path, options_text(options, OPT_ENCODING),
                                              names[0] ? names : NULL, columns, err)) &&
           (stream->rows = try_new(float, (capacity * columns), err)) &&
           (stream->margins = try_new(double, (capacity * outputs), err)) &&
           (stream->contributions = try_new(double, (capacity * outputs * (columns + 1)), err)) &&
           (stream->lines = try_new(GString *, capacity, err));
}

static const double *contributions_at(const ShapStream *stream, size_t row, size_t output)
{
    return stream->contributions + (row * stream->outputs + output) * (stream->columns + 1);
}

static void append_list(GString *line, const double *numbers, size_t count)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < count; i++) {
        g_string_append_c(line, i ? ',' : '[');
        g_string_append(line, isfinite(numbers[i])
                                  ? g_ascii_formatd(text, sizeof text, "%.9g", numbers[i])
                                  : "null");
    }
    g_string_append_c(line, ']');
}

/* An array of {"column", "value", "contribution"}. */
static json_t *largest(const ShapStream *stream, size_t row, size_t output)
{
    size_t columns = stream->columns;
    g_autofree double *left =
        g_memdup2(contributions_at(stream, row, output), columns * sizeof(double));
    json_t *listed = json_array();
    while (json_array_size(listed) < MIN(columns, stream->top)) {
        size_t top = 0;
        for (size_t c = 1; c < columns; c++)
            top = fabs(left[c]) > fabs(left[top]) ? c : top;
        if (!isnormal(left[top]))
            break;
        json_array_append_new(
            listed, json_pack("{ss so? sf}", "column", number_table_column_name(stream->table, top),
                              "value", json_real(stream->rows[row * columns + top]), "contribution",
                              left[top]));
        left[top] = 0;
    }
    return listed;
}

/* For a small model, writing the numbers takes longer than finding them. */
static void write_lines(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const ShapStream *stream = context;
    for (size_t r = begin; r < end; r++) {
        GString *line = stream->lines[r] = g_string_new("{\"margins\":");
        append_list(line, stream->margins + r * stream->outputs, stream->outputs);
        for (size_t o = 0; o < stream->outputs; o++) {
            g_string_append(line, o ? "," : ",\"contributions\":[");
            append_list(line, contributions_at(stream, r, o), stream->columns + 1);
        }
        for (size_t o = 0; stream->top && o < stream->outputs; o++) {
            g_autoptr(json_t) listed = largest(stream, r, o);
            g_autofree char *text = json_to_line(listed);
            g_string_append_printf(line, "%s%s", o ? "," : "],\"top\":[", text);
        }
        g_string_append(line, "]}");
    }
}

static void predict(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const ShapStream *stream = context;
    forest_predict(stream->forest, stream->rows + begin * stream->columns, end - begin,
                   stream->margins + begin * stream->outputs);
}

static bool explain_batch(ShapStream *stream, const fire_options *options, fire_error **err)
{
    int threads = options_threads(options);
    parallel_for(threads, stream->count, GRAIN, predict, stream);
    shap_explain(stream->shap, stream->rows, stream->count, threads, stream->contributions);

    parallel_for(threads, stream->count, GRAIN / 4, write_lines, stream);

    bool ok = true;
    for (size_t r = 0; r < stream->count; r++) {
        ok = ok && answer_row(stream->answer, stream->lines[r]->str, options, err);
        g_string_free(stream->lines[r], TRUE);
    }
    stream->done += stream->count;
    return ok;
}

/* The rows before a bad one are still explained, so the output does not depend on the batches. */
static bool explain_all(ShapStream *stream, const fire_options *options, fire_error **err)
{
    fire_error *trouble = NULL;
    do {
        stream->count = 0;
        while (stream->count < stream->capacity &&
               number_table_next(stream->table, stream->rows + stream->count * stream->columns,
                                 &trouble))
            stream->count++;
    } while (explain_batch(stream, options, &trouble) && stream->count == stream->capacity &&
             progress_report(options, "explaining", stream->done, 0, &trouble));
    return !trouble || error_propagate(err, trouble);
}

static Forest *read_forest(const char *path, fire_error **err)
{
    g_autoptr(GError) error = NULL;
    char *bytes;
    size_t length;
    if (!g_file_get_contents(path, &bytes, &length, &error))
        return fail_null(err, FIRE_BAD_INPUT, "%s", error->message);

    g_autoptr(GBytes) booster = g_bytes_new_take(bytes, length);
    Forest *forest = forest_from_booster(booster, err);
    if (!forest)
        error_prefix(err, "%s", path);
    return forest;
}

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    g_auto(GStrv) booster = argument_paths(arguments, "booster"),
                  rows = argument_paths(arguments, "rows");
    if (g_strv_length(booster) != 1 || g_strv_length(rows) != 1)
        return fail_null(err, FIRE_BAD_INPUT, "name one booster and one file of rows");
    g_autoptr(Forest) forest = read_forest(*booster, err);
    g_autoptr(Shap) shap = forest ? shap_new(forest, NULL, 0, err) : NULL;
    g_autoptr(json_t) answer = json_array();
    g_auto(ShapStream) stream = {forest, shap,
                                 .top = CLAMP(json_number_at(arguments, "top"), 0, G_MAXINT),
                                 .answer = answer};
    bool ok =
        shap && stream_open(&stream, *rows, options, err) && explain_all(&stream, options, err);
    return ok ? g_steal_pointer(&answer) : NULL;
}

const Question shap_question = {
    "shap",
    run,
    FOR_SHAP,
    {{"booster", ARGUMENT_TEXTS, true}, {"rows", ARGUMENT_TEXTS, true}, {"top", ARGUMENT_JSON}},
    NO_PROJECT};
