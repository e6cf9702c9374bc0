#include "data/column_guess.h"

#include "data/clean.h"
#include "data/column_aliases.h"
#include "data/date.h"
#include "data/rating.h"

/* The last three are added to a rank. */
enum { NAMES_LISTED = 30, INTERNAL = 1 << 15, UNREADABLE = 1 << 16, UNFILLED = 1 << 17 };

bool column_names_match(const char *typed, const char *name)
{
    if (strlen(name) > 10 * strlen(typed))
        return false;
    g_autofree char *typed_key = alias_key(typed);
    g_autofree char *key = alias_key(name);
    return *key && g_str_equal(typed_key, key);
}

char *columns_listed(const Table *table)
{
    GString *list = g_string_new(NULL);
    for (size_t c = 0; c < MIN(table_columns(table), NAMES_LISTED); c++)
        g_string_append_printf(list, "%s\"%.40s\"", c ? ", " : "", table_column_name(table, c));
    g_string_append(list, table_columns(table) > NAMES_LISTED ? " and more" : "");
    return g_string_free(list, FALSE);
}

bool column_named(const Table *table, const char *name, Option option, size_t *column,
                  fire_error **err)
{
    size_t count = table_columns(table);
    for (*column = 0; *column < count; ++*column)
        if (g_str_equal(name, table_column_name(table, *column)))
            return true;
    guint64 position;
    if (g_ascii_string_to_unsigned(name, 10, 1, count, &position, NULL)) {
        *column = position - 1;
        return true;
    }
    for (*column = 0; *column < count; ++*column)
        if (column_names_match(name, table_column_name(table, *column)))
            return true;

    g_autofree char *listed = columns_listed(table);
    return fail(err, FIRE_BAD_INPUT, "--%s asks for the column \"%s\", but the columns are %s",
                option_specs[option].name, name, listed);
}

static bool is_rating(const char *cell)
{
    return rating_parse(cell, &(Rating){0}) || verdict_parse(cell, &(float){0});
}

/* "comments" and "positive" are counts in some exports. */
static bool is_prose(const char *cell)
{
    return !is_number(cell) && !g_str_equal(cell, "[]");
}

bool column_is_unreadable(const Sample *sample, const char *list, size_t column)
{
    static const struct {
        const char *list;
        CellTest *reads;
    } kinds[] = {
        {"rating", is_rating}, {"time", is_date},  {"text", is_prose},
        {"pros", is_prose},    {"cons", is_prose},
    };
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
        if (g_str_equal(list, kinds[k].list))
            return sample_share(sample, column, kinds[k].reads) < 0.5;
    return false;
}

bool column_is_among(size_t column, const size_t *columns, size_t count)
{
    for (size_t c = 0; c < count; c++)
        if (columns[c] == column)
            return true;
    return false;
}

/* 0 if the column is not in the list. */
static unsigned rank_of(const Sample *sample, const char *list, size_t column)
{
    const char *name = table_column_name(sample_table(sample), column);
    unsigned rank = column_alias_rank(list, name);
    if (rank && *name == '_' && !strchr(name, '.')) /* A search engine's "_score" is no rating. */
        rank += INTERNAL;
    if (rank && !sample_is_filled(sample, column))
        return rank + UNFILLED;
    return rank && column_is_unreadable(sample, list, column) ? rank + UNREADABLE : rank;
}

size_t column_guess(const Sample *sample, const char *list, const size_t *taken, size_t count,
                    size_t *rival)
{
    size_t best = *rival = NO_COLUMN;
    unsigned lowest = G_MAXUINT;
    for (size_t c = 0; c < table_columns(sample_table(sample)); c++) {
        unsigned rank = column_is_among(c, taken, count) ? 0 : rank_of(sample, list, c);
        if (rank && rank < lowest) {
            lowest = rank;
            best = c;
            *rival = NO_COLUMN;
        } else if (rank == lowest && rank < UNREADABLE) {
            *rival = c;
        }
    }
    return best;
}
