#include "evaluate/outputs.h"

#include "base/random.h"
#include "data/ids.h"
#include "evaluate/columns.h"
#include "evaluate/lines.h"

#include <math.h>

/* Records of lines */

enum { PEPLER_LINES = 3, PETER_LINES = 4 };

static const char *line_at(const GPtrArray *lines, size_t number)
{
    return number < lines->len ? lines->pdata[number] : "";
}

/* How many lines keep to records of `size`. An output may be empty, so only a record's first line
 * and its last are sure. */
static size_t lines_that_fit(const GPtrArray *lines, size_t size)
{
    for (size_t first = 0; first < lines->len; first += size) {
        if (!*line_at(lines, first))
            return first;
        if (*line_at(lines, first + size - 1))
            return first + size - 1;
    }
    return lines->len;
}

static bool read_records(Sentences *sentences, const char *path, const fire_options *options,
                         fire_error **err)
{
    g_autoptr(GPtrArray) lines = lines_read(path, options, err);
    if (!lines)
        return false;
    size_t size = lines_that_fit(lines, PEPLER_LINES) >= lines_that_fit(lines, PETER_LINES)
                      ? PEPLER_LINES
                      : PETER_LINES;
    if (lines_that_fit(lines, size) < lines->len)
        return fail(err, FIRE_BAD_INPUT,
                    "%s:%zu: expected records of a reference, %san output and a blank line", path,
                    lines_that_fit(lines, size) + 1, size == PETER_LINES ? "context words, " : "");

    for (size_t first = 0; first < lines->len; first += size) {
        Sentence *sentence = sentences_add(sentences, line_at(lines, first + size - 2), err);
        if (!sentence)
            return false;
        sentence->reference = g_string_chunk_insert(sentences->texts, line_at(lines, first));
    }
    return true;
}

/* Tables */

typedef struct {
    Sentences *sentences;
    const EvalData *data;
    GHashTable *waiting; /* From a pair's key to a GQueue of its test rows that have no sentence. */
} Reading;

static int64_t pair_key(uint32_t user, uint32_t item)
{
    return (int64_t)((uint64_t)user << 32 | item);
}

/* Only reviews with no user can share a pair; they are taken in the project's order. */
static GHashTable *list_waiting(const EvalData *data)
{
    GHashTable *waiting =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_queue_free);
    for (size_t r = 0; data && r < data->reviews->count; r++) {
        const Review *review = &data->reviews->rows[r];
        int64_t key = pair_key(review->user, review->item);
        if (review->part != PART_TEST)
            continue;
        if (!g_hash_table_contains(waiting, &key))
            g_hash_table_insert(waiting, g_memdup2(&key, sizeof key), g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, &key), GSIZE_TO_POINTER(r));
    }
    return waiting;
}

static Sentence *add_test_row(const Reading *reading, const Table *table, const char *text,
                              fire_error **err)
{
    const Reviews *reviews = reading->data->reviews;
    g_autofree char *user = user_id_of(columns_cell(table, "user"));
    g_autofree char *item = item_id_of(columns_cell(table, "item"));
    uint32_t number = user ? string_table_find(reviews->users, user) : NO_STRING;
    int64_t key = pair_key(number, item ? string_table_find(reviews->items, item) : NO_STRING);
    GQueue *rows = user && number == NO_STRING ? NULL : g_hash_table_lookup(reading->waiting, &key);
    if (!rows || g_queue_is_empty(rows))
        return fail_null(err, FIRE_BAD_INPUT, "user \"%s\" and item \"%s\" %s", user ? user : "",
                         item ? item : "",
                         rows ? "have a sentence already"
                              : "are not a test row; see `fire export PROJECT reviews`");
    return sentences_add_for(reading->sentences, text, reading->data,
                             GPOINTER_TO_SIZE(g_queue_pop_head(rows)), err);
}

static const char *cell_or(Sentences *sentences, const Table *table, const char *name,
                           const char *otherwise)
{
    const char *cell = columns_cell(table, name);
    return cell ? g_string_chunk_insert(sentences->texts, cell) : otherwise;
}

static bool read_row(const Table *table, void *context, fire_error **err)
{
    const Reading *reading = context;
    Sentences *sentences = reading->sentences;
    const char *text = columns_cell(table, "text") ? columns_cell(table, "text") : "";
    Sentence *sentence = reading->data ? add_test_row(reading, table, text, err)
                                       : sentences_add(sentences, text, err);
    /* A regression's predictions stray past the scale's ends. */
    if (!sentence || !columns_number(table, "rating", -1, 7, &sentence->stars, err))
        return false;

    sentence->sentiment = sentiment_of(sentence->stars);
    sentence->reference =
        cell_or(sentences, table, "reference", reading->data ? sentence->reference : "");
    sentence->feature = cell_or(sentences, table, "feature", sentence->feature);
    return isnan(sentence->stars) == isnan(sentences->rows[0].stars) ||
           fail(err, FIRE_BAD_INPUT, "either every row has a rating, or none");
}

static bool read_table(Sentences *sentences, const char *path, const EvalData *data,
                       const fire_options *options, fire_error **err)
{
    g_autoptr(Table) table =
        columns_open(path, (const char *[]){"text", data ? "item" : NULL, NULL}, options, err);
    if (!table)
        return false;
    if (!data && !columns_have(table, "reference"))
        return fail(
            err, FIRE_BAD_INPUT,
            "%s has no column \"reference\", so name the project whose test rows it explains",
            path);
    g_autoptr(GHashTable) waiting = list_waiting(data);
    return columns_each_row(table, read_row, &(Reading){sentences, data, waiting}, err);
}

/* A file may be in the order of its users, and the sample is its first rows. */
static void shuffle(Sentences *sentences)
{
    Random random = {1};
    for (size_t s = 1; s < sentences->count; s++) {
        Sentence *other = &sentences->rows[random_below(&random, s + 1)], was = *other;
        *other = sentences->rows[s];
        sentences->rows[s] = was;
    }
}

Sentences *outputs_read(const EvalData *data, const fire_options *options, fire_error **err)
{
    const char *path = options_text(options, OPT_OUTPUTS);
    g_autoptr(Sentences) sentences = sentences_new("outputs");
    bool records = g_regex_match_simple("\\.txt(\\.gz)?$", path, G_REGEX_CASELESS, 0);
    if (!(records ? read_records(sentences, path, options, err)
                  : read_table(sentences, path, data, options, err)))
        return NULL;
    if (sentences->count == 0)
        return fail_null(err, FIRE_BAD_INPUT, "%s has no sentences", path);

    shuffle(sentences);
    sentences->sample_size = MIN(sentences->count, (size_t)options_integer(options, OPT_SAMPLE));
    sentences->worded =
        options_given(options, OPT_SAMPLE) ? sentences->sample_size : sentences->count;
    return g_steal_pointer(&sentences);
}
