#include "data/where.h"

#include "data/clean.h"
#include "data/column_guess.h"

struct Where {
    size_t count;
    struct {
        size_t column;
        char *value;
    } wanted[];
};

Where *where_new(const Table *table, const fire_options *options, fire_error **err)
{
    const char *const *conditions = options_list(options, OPT_WHERE);
    size_t count = g_strv_length((GStrv)conditions);
    g_autoptr(Where) where = g_malloc0(sizeof *where + count * sizeof *where->wanted);
    where->count = count;
    for (size_t w = 0; w < count; w++) {
        g_auto(GStrv) sides = g_strsplit(conditions[w], "=", 2);
        if (g_strv_length(sides) < 2)
            return fail_null(err, FIRE_BAD_INPUT, "--where is \"%s\", expected COLUMN=VALUE",
                             conditions[w]);
        if (!column_named(table, sides[0], OPT_WHERE, &where->wanted[w].column, err)) {
            error_prefix(err, "%s", table_name(table));
            return NULL;
        }
        where->wanted[w].value = clean_folded(sides[1]);
    }
    return g_steal_pointer(&where);
}

void where_free(Where *where)
{
    for (size_t w = 0; where && w < where->count; w++)
        g_free(where->wanted[w].value);
    g_free(where);
}

bool where_tests(const Where *where, size_t column)
{
    for (size_t w = 0; w < where->count; w++)
        if (where->wanted[w].column == column)
            return true;
    return false;
}

static bool matches(const Where *where, size_t column, const char *cell)
{
    g_autofree char *value = clean_folded(cell);
    for (size_t w = 0; w < where->count; w++)
        if (where->wanted[w].column == column && g_str_equal(where->wanted[w].value, value))
            return true;
    return false;
}

size_t where_mismatch(const Where *where, const Table *table)
{
    for (size_t w = 0; w < where->count; w++) {
        size_t column = where->wanted[w].column;
        if (!matches(where, column, table_cell(table, column)))
            return column;
    }
    return NO_COLUMN;
}
