#include "data/column_warnings.h"

#include "base/progress.h"
#include "data/columns.h"
#include "data/ids.h"
#include "data/item_columns.h"

enum { FEWEST_JUDGED = 10 }; /* A day's few reviews may well all be guests'. */

static bool is_nobody(const char *cell)
{
    g_autofree char *user = user_id_of(cell);
    return !user;
}

/* What is wrong with the column, or NULL. Ratings and dates are counted as they are read. */
static const char *fault_of(const Sample *sample, const size_t columns[ROLES], Role role,
                            bool given)
{
    size_t column = columns[role];
    bool judged = sample_rows(sample) >= FEWEST_JUDGED;
    if (!sample_is_filled(sample, column))
        return given || (judged && (role == ROLE_USER || role == ROLE_TEXT || role == ROLE_TIME))
                   ? "is empty"
                   : NULL;
    if (role == ROLE_USER && judged && sample_share(sample, column, is_nobody) == 1)
        return "has only masked names and placeholders, so every review is anonymous";
    if (role == ROLE_RATING && column_looks_like_averages(sample, columns, column))
        return "has one value for each item, and so may be the items' averages";
    if (role == ROLE_ID && sample_share(sample, column, id_is_rounded) > 0)
        return "has ids that a spreadsheet rounded, which are left out";
    if (role != ROLE_RATING && role != ROLE_TIME &&
        column_is_unreadable(sample, role_name(role), column))
        return "has numbers, not words";
    return NULL;
}

void column_warnings(const Sample *sample, const size_t columns[ROLES], const char *lone_item,
                     const fire_options *options)
{
    const Table *table = sample_table(sample);
    for (Role role = 0; role < ROLES; role++) {
        bool given = options_given(options, role_option(role));
        const char *fault =
            columns[role] == NO_COLUMN ? NULL : fault_of(sample, columns, role, given);
        if (fault)
            progress_warn(options, "%s: the %s column, \"%.40s\", %s; --%s names another",
                          table_name(table), role_name(role),
                          table_column_name(table, columns[role]), fault, role_flag(role));
    }
    if (columns[ROLE_ITEM] == NO_COLUMN && !options_given(options, OPT_ITEM_COLUMN))
        progress_warn(options,
                      "%s has no item column, so all its reviews are of one item, \"%s\"; "
                      "--item-column names one",
                      table_name(table), lone_item);
    if (!columns_have_text(columns) && !options_given(options, OPT_TEXT_COLUMN))
        progress_warn(
            options, "%s has no text column, so only its ratings are read; --text-column names one",
            table_name(table));
}
