#include "data/skipped_rows.h"

#include "base/progress.h"
#include "data/clean.h"
#include "data/column_aliases.h"

static const double MANY = 0.1;

static const struct {
    const char *key;
    const char *words; /* To follow "skipped 3 rows", unless the user asked for that. */
} causes[SKIP_CAUSES] = {
    {"malformed", "that could not be parsed"},
    {"no_rating", "with no rating"},
    {"bad_rating", "whose rating could not be read"},
    {"out_of_scale", "whose rating is out of scale"},
    {"no_item", "with no item"},
    {"no_user", "with no user"},
    {"bad_kind", "whose kind is not view, cart or purchase"},
    {"duplicate", "replaced by a copy or a later version of the same review"},
    {"unpublished", "that the shop does not show"},
    {"where"},
};

void skipped_rows_clear(SkippedRows *skips)
{
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        g_clear_pointer(&skips->examples[cause], g_free);
}

void skipped_rows_add(SkippedRows *skips, SkipCause cause, const char *file, size_t line,
                      const char *format, ...)
{
    if (skips->skipped[cause]++)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* A value that was cut to fit may end in half a character. */
    g_autofree char *example = g_strdup_printf("%s:%zu: %s", file, line, what);
    skips->examples[cause] = g_utf8_make_valid(g_strdelimit(example, "\n", ' '), -1);
}

const char *skipped_rows_main_example(const SkippedRows *skips)
{
    SkipCause most = 0;
    for (SkipCause cause = 1; cause < SKIP_CAUSES; cause++)
        if (skips->skipped[cause] > skips->skipped[most])
            most = cause;
    return skips->examples[most];
}

void skipped_rows_warn(const SkippedRows *skips, const fire_options *options)
{
    size_t unwanted = skips->skipped[SKIP_UNPUBLISHED] + skips->skipped[SKIP_WHERE], lost = 0;
    for (SkipCause cause = 0; cause < SKIP_WHERE; cause++) {
        size_t count = skips->skipped[cause];
        lost += cause == SKIP_UNPUBLISHED ? 0 : count;
        if (count)
            progress_warn(options, "skipped %zu %s %s (%s)", count, count == 1 ? "row" : "rows",
                          causes[cause].words, skips->examples[cause]);
    }
    if (lost > MANY * (double)(skips->rows - unwanted))
        progress_warn(
            options,
            "%zu of %zu rows were skipped; that is many, so check the columns and the scale", lost,
            skips->rows - unwanted);
}

void skipped_rows_describe(const SkippedRows *skips, json_t *report)
{
    json_t *skipped = json_object(), *examples = json_object();
    for (SkipCause cause = 0; cause < SKIP_CAUSES; cause++)
        if (skips->skipped[cause]) {
            json_object_set_new(skipped, causes[cause].key,
                                json_integer((json_int_t)skips->skipped[cause]));
            json_object_set_new(examples, causes[cause].key, json_string(skips->examples[cause]));
        }
    json_object_set_new(report, "skipped", skipped);
    json_object_set_new(report, "examples", examples);
}

bool row_is_total(const Table *table)
{
    const char *label = NULL;
    for (size_t c = 0; c < table_columns(table); c++) {
        const char *cell = table_cell(table, c);
        if (label && *cell && !is_number(cell))
            return false;
        label = label || !*cell ? label : cell;
    }
    return label && alias_rank("total", label);
}
