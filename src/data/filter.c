#include "data/filter.h"

#include "data/clean.h"
#include "data/columns.h"

struct Filter {
    size_t count;
    struct {
        size_t column;
        char *value;
    } wanted[];
};

static char *folded(const char *text)
{
    g_autofree char *line = clean_line(text);
    return g_utf8_casefold(line, -1);
}

Filter *filter_new(const Table *table, const fire_options *options, fire_error **err)
{
    const char *const *conditions = options_list(options, OPT_WHERE);
    size_t count = g_strv_length((GStrv)conditions);
    g_autoptr(Filter) filter = g_malloc0(sizeof *filter + count * sizeof *filter->wanted);
    filter->count = count;
    for (size_t w = 0; w < count; w++) {
        g_auto(GStrv) sides = g_strsplit(conditions[w], "=", 2);
        if (g_strv_length(sides) < 2)
            return fail_null(err, FIRE_BAD_INPUT, "--where is \"%s\", expected COLUMN=VALUE",
                             conditions[w]);
        if (!column_named(table, sides[0], OPT_WHERE, &filter->wanted[w].column, err)) {
            error_prefix(err, "%s", table_name(table));
            return NULL;
        }
        filter->wanted[w].value = folded(sides[1]);
    }
    return g_steal_pointer(&filter);
}

void filter_free(Filter *filter)
{
    for (size_t w = 0; filter && w < filter->count; w++)
        g_free(filter->wanted[w].value);
    g_free(filter);
}

static bool matches(const Filter *filter, size_t column, const char *cell)
{
    g_autofree char *value = folded(cell);
    for (size_t w = 0; w < filter->count; w++)
        if (filter->wanted[w].column == column && g_str_equal(filter->wanted[w].value, value))
            return true;
    return false;
}

size_t filter_mismatch(const Filter *filter, const Table *table)
{
    for (size_t w = 0; w < filter->count; w++) {
        size_t column = filter->wanted[w].column;
        if (!matches(filter, column, table_cell(table, column)))
            return column;
    }
    return NO_COLUMN;
}
