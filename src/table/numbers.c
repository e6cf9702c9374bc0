#include "table/numbers.h"

#include "base/string_table.h"
#include "table/table.h"

#include <math.h>

struct NumberTable {
    Table *table;
    size_t count;
    size_t *places; /* For each of the model's columns, the table's. */
};

void number_table_free(NumberTable *numbers)
{
    if (!numbers)
        return;
    table_free(numbers->table);
    g_free(numbers->places);
    g_free(numbers);
}

/* As pandas, R and spreadsheets write them. */
static bool parse_word(const char *cell, float *number)
{
    static const struct {
        const char *word;
        float number;
    } words[] = {{"", NAN}, {"NA", NAN}, {"N/A", NAN}, {"null", NAN}, {"true", 1}, {"false", 0}};
    for (size_t w = 0; w < G_N_ELEMENTS(words); w++)
        if (g_ascii_strcasecmp(cell, words[w].word) == 0) {
            *number = words[w].number;
            return true;
        }
    return false;
}

static bool parse_number(const char *cell, float *number)
{
    char *end;
    *number = g_ascii_strtod(cell, &end);
    return (end != cell && *end == '\0') || parse_word(cell, number);
}

static bool is_named(const char *column_name, const void *names)
{
    return string_table_find(names, column_name) != NO_STRING;
}

static bool place_by_name(NumberTable *numbers, const char *const *names, fire_error **err)
{
    const Table *table = numbers->table;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t c = 0; c < table_columns(table); c++)
        g_hash_table_insert(places, (char *)table_column_name(table, c), GSIZE_TO_POINTER(c));

    for (size_t c = 0; c < numbers->count; c++) {
        g_autofree char *name = g_strstrip(g_strdup(names[c]));
        void *place;
        if (!g_hash_table_lookup_extended(places, name, NULL, &place))
            return fail(err, FIRE_BAD_INPUT, "there is no column \"%s\", which the model needs",
                        names[c]);
        numbers->places[c] = GPOINTER_TO_SIZE(place);
    }
    return true;
}

/* pandas and R put the rows' own numbers first, in a column with no name. */
static bool place_in_order(NumberTable *numbers, fire_error **err)
{
    size_t found = table_columns(numbers->table);
    size_t first = found == numbers->count + 1 && !*table_column_name(numbers->table, 0);
    if (found - first != numbers->count)
        return fail(err, FIRE_BAD_INPUT,
                    "there are %zu columns, expected %zu; the model has no names to choose them by",
                    found, numbers->count);
    for (size_t c = 0; c < numbers->count; c++)
        numbers->places[c] = first + c;
    return true;
}

/* Taken for names, a first row of values would vanish. pandas names columns 0, 1, 2. */
static bool check_header(const NumberTable *numbers, fire_error **err)
{
    bool counts = true;
    for (size_t c = 0; c < numbers->count; c++) {
        float number;
        if (!parse_number(number_table_column_name(numbers, c), &number))
            return true;
        counts &= number == c;
    }
    return counts || fail(err, FIRE_BAD_INPUT, "the first row holds numbers, expected a header");
}

NumberTable *number_table_open(const char *path, const char *encoding, const char *const *names,
                               size_t count, fire_error **err)
{
    g_autoptr(StringTable) wanted = string_table_new();
    for (size_t c = 0; names && c < count; c++)
        string_table_add(wanted, names[c]);
    TableFormat format = {.encoding = encoding, .knows = names ? is_named : NULL, .data = wanted};

    g_autoptr(NumberTable) numbers = g_new(NumberTable, 1);
    *numbers = (NumberTable){table_open(path, &format, err), count, g_new(size_t, count)};
    if (!numbers->table)
        return NULL;
    if (names ? place_by_name(numbers, names, err)
              : place_in_order(numbers, err) && check_header(numbers, err))
        return g_steal_pointer(&numbers);
    error_prefix(err, "%s", table_name(numbers->table));
    return NULL;
}

const char *number_table_column_name(const NumberTable *numbers, size_t column)
{
    return table_column_name(numbers->table, numbers->places[column]);
}

bool number_table_next(NumberTable *numbers, float *row, fire_error **err)
{
    if (!table_next(numbers->table, err))
        return false;
    for (size_t c = 0; c < numbers->count; c++) {
        const char *cell = table_cell(numbers->table, numbers->places[c]);
        if (!parse_number(cell, &row[c])) {
            g_autofree char *place = table_place(numbers->table);
            g_autofree char *shown = g_utf8_substring(cell, 0, MIN(g_utf8_strlen(cell, -1), 40));
            return fail(err, FIRE_BAD_INPUT,
                        "%s: %s is \"%s\", expected a number such as -1.5, or nothing if it is "
                        "missing",
                        place, number_table_column_name(numbers, c), shown);
        }
    }
    return true;
}
