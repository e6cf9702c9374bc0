#include "data/id_lists.h"

#include "base/limits.h"
#include "base/string_table.h"
#include "data/column_aliases.h"
#include "data/columns.h"
#include "data/ids.h"

struct Pairs {
    Table *table;
    size_t user_column, item_column;
    char *user, *item;
};

static unsigned rank_of(Role role, const char *name)
{
    unsigned rank = alias_rank(role_name(role), name);
    return rank || role != ROLE_ITEM ? rank : alias_rank("listed_item", name);
}

static bool is_known(const char *name, const void *data G_GNUC_UNUSED)
{
    return rank_of(ROLE_USER, name) || rank_of(ROLE_ITEM, name);
}

static bool find_column(const Table *table, Role role, size_t *best, fire_error **err)
{
    unsigned lowest = G_MAXUINT;
    size_t rival = *best = NO_COLUMN;
    for (size_t c = 0; c < table_columns(table); c++) {
        unsigned rank = rank_of(role, table_column_name(table, c));
        if (!rank || rank > lowest)
            continue;
        rival = rank == lowest ? *best : NO_COLUMN;
        lowest = rank;
        *best = c;
    }
    return rival == NO_COLUMN ||
           fail(err, FIRE_BAD_INPUT, "%s: the %s could be in \"%s\" or in \"%s\"; keep only one",
                table_name(table), role_name(role), table_column_name(table, rival),
                table_column_name(table, *best));
}

static bool find_columns(Pairs *pairs, fire_error **err)
{
    if (!table_has_header(pairs->table))
        return true;
    if (!find_column(pairs->table, ROLE_USER, &pairs->user_column, err) ||
        !find_column(pairs->table, ROLE_ITEM, &pairs->item_column, err))
        return false;
    g_autofree char *listed = columns_listed(pairs->table);
    return pairs->item_column != NO_COLUMN ||
           fail(err, FIRE_BAD_INPUT, "%s: no item column among %s; name it \"item\"",
                table_name(pairs->table), listed);
}

Pairs *pairs_open(const char *path, const fire_options *options, fire_error **err)
{
    TableFormat format = {options_text(options, OPT_ENCODING), options_text(options, OPT_WORKSHEET),
                          .header_optional = true, .knows = is_known};
    g_autoptr(Pairs) pairs = g_new(Pairs, 1);
    *pairs = (Pairs){table_open(path, &format, err), NO_COLUMN, NO_COLUMN};
    return pairs->table && find_columns(pairs, err) ? g_steal_pointer(&pairs) : NULL;
}

void pairs_free(Pairs *pairs)
{
    if (!pairs)
        return;
    table_free(pairs->table);
    g_free(pairs->user);
    g_free(pairs->item);
    g_free(pairs);
}

/* With no header, the items are in the one column that holds anything. */
static bool check_bare_row(Pairs *pairs, fire_error **err)
{
    for (size_t c = 0; c < table_columns(pairs->table); c++) {
        if (!*table_cell(pairs->table, c) || c == pairs->item_column)
            continue;
        if (pairs->item_column != NO_COLUMN)
            return fail(err, FIRE_BAD_INPUT,
                        "there are several columns, and no header that names one \"item\"");
        pairs->item_column = c;
    }
    return true;
}

static bool take_ids(Pairs *pairs, fire_error **err)
{
    if (!table_has_header(pairs->table) && !check_bare_row(pairs, err))
        return false;
    const char *user =
        pairs->user_column == NO_COLUMN ? "" : table_cell(pairs->table, pairs->user_column);
    const char *item = table_cell(pairs->table, pairs->item_column);
    if (MAX(strlen(user), strlen(item)) > MAX_ID_BYTES)
        return fail(err, FIRE_BAD_INPUT, "an id has %zu bytes; the limit is 1 kB",
                    MAX(strlen(user), strlen(item)));

    g_free(pairs->user);
    g_free(pairs->item);
    pairs->user = user_id_of(user);
    pairs->item = item_id_of(item);
    return *pairs->item || fail(err, FIRE_BAD_INPUT, "the item is empty");
}

bool pairs_next(Pairs *pairs, const char **user, const char **item, fire_error **err)
{
    do {
        if (!table_next(pairs->table, err))
            return false;
    } while (table_row_is_empty(pairs->table));

    if (!take_ids(pairs, err)) {
        error_prefix(err, "%s:%zu", table_name(pairs->table), table_line(pairs->table));
        return false;
    }
    *user = pairs->user;
    *item = pairs->item;
    return true;
}

GStrv items_read(const char *path, const fire_options *options, fire_error **err)
{
    g_autoptr(Pairs) pairs = pairs_open(path, options, err);
    if (!pairs)
        return NULL;

    g_autoptr(fire_error) failure = NULL;
    g_autoptr(StringTable) items = string_table_new();
    for (const char *user, *item; pairs_next(pairs, &user, &item, &failure);)
        string_table_add(items, item);
    if (string_table_count(items) == 0)
        error_set(&failure, FIRE_BAD_INPUT, "%s: there are no items in it",
                  table_name(pairs->table));
    if (failure) {
        error_propagate(err, g_steal_pointer(&failure));
        return NULL;
    }

    GStrv ids = g_new0(char *, string_table_count(items) + 1);
    for (uint32_t i = 0; i < string_table_count(items); i++)
        ids[i] = g_strdup(string_table_text(items, i));
    return ids;
}
