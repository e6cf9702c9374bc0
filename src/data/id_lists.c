#include "data/id_lists.h"

#include "base/limits.h"
#include "base/string_table.h"
#include "data/column_aliases.h"
#include "data/columns.h"
#include "data/ids.h"

struct Pairs {
    Table *table;
    Role role; /* Of the id that every row has: the item or, in a list of users, the user. */
    size_t user_column, id_column;
    char *user, *id;
};

/* `own` is the role that the file is a list of. */
static unsigned rank_of(Role role, Role own, const char *name)
{
    unsigned rank = alias_rank(role_name(role), name);
    return rank || role != own ? rank
                               : alias_rank(own == ROLE_ITEM ? "listed_item" : "listed_user", name);
}

static bool is_known(const char *name, const void *data)
{
    Role own = *(const Role *)data;
    return rank_of(ROLE_USER, own, name) || rank_of(ROLE_ITEM, own, name);
}

static bool find_column(const Pairs *pairs, Role role, size_t *best, fire_error **err)
{
    const Table *table = pairs->table;
    unsigned lowest = G_MAXUINT;
    size_t rival = *best = NO_COLUMN;
    for (size_t c = 0; c < table_columns(table); c++) {
        unsigned rank = rank_of(role, pairs->role, table_column_name(table, c));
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
    if ((pairs->role == ROLE_ITEM && !find_column(pairs, ROLE_USER, &pairs->user_column, err)) ||
        !find_column(pairs, pairs->role, &pairs->id_column, err))
        return false;
    g_autofree char *listed = columns_listed(pairs->table);
    return pairs->id_column != NO_COLUMN ||
           fail(err, FIRE_BAD_INPUT, "%s: no %s column among %s; name it \"%s\"",
                table_name(pairs->table), role_name(pairs->role), listed, role_name(pairs->role));
}

static Pairs *open_list(const char *path, Role role, const fire_options *options, fire_error **err)
{
    TableFormat format = {options_text(options, OPT_ENCODING), options_text(options, OPT_WORKSHEET),
                          .header_optional = true, .knows = is_known, .data = &role};
    g_autoptr(Pairs) pairs = g_new(Pairs, 1);
    *pairs = (Pairs){table_open(path, &format, err), role, NO_COLUMN, NO_COLUMN};
    return pairs->table && find_columns(pairs, err) ? g_steal_pointer(&pairs) : NULL;
}

Pairs *pairs_open(const char *path, const fire_options *options, fire_error **err)
{
    return open_list(path, ROLE_ITEM, options, err);
}

void pairs_free(Pairs *pairs)
{
    if (!pairs)
        return;
    table_free(pairs->table);
    g_free(pairs->user);
    g_free(pairs->id);
    g_free(pairs);
}

/* With no header, the items are in the one column that holds anything. */
static bool check_bare_row(Pairs *pairs, fire_error **err)
{
    for (size_t c = 0; c < table_columns(pairs->table); c++) {
        if (!*table_cell(pairs->table, c) || c == pairs->id_column)
            continue;
        if (pairs->id_column != NO_COLUMN)
            return fail(err, FIRE_BAD_INPUT,
                        "there are several columns, and no header that names one \"%s\"",
                        role_name(pairs->role));
        pairs->id_column = c;
    }
    return true;
}

static bool take_ids(Pairs *pairs, fire_error **err)
{
    if (!table_has_header(pairs->table) && !check_bare_row(pairs, err))
        return false;
    const char *user =
        pairs->user_column == NO_COLUMN ? "" : table_cell(pairs->table, pairs->user_column);
    const char *item = table_cell(pairs->table, pairs->id_column);
    if (MAX(strlen(user), strlen(item)) > MAX_ID_BYTES)
        return fail(err, FIRE_BAD_INPUT, "an id has %zu bytes; the limit is 1 kB",
                    MAX(strlen(user), strlen(item)));

    g_free(pairs->user);
    g_free(pairs->id);
    pairs->user = user_id_of(user);
    pairs->id = item_id_of(item);
    return *pairs->id || fail(err, FIRE_BAD_INPUT, "the %s is empty", role_name(pairs->role));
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
    *item = pairs->id;
    return true;
}

static GStrv read_ids(const char *path, Role role, const fire_options *options, fire_error **err)
{
    g_autoptr(Pairs) pairs = open_list(path, role, options, err);
    if (!pairs)
        return NULL;

    g_autoptr(fire_error) failure = NULL;
    g_autoptr(StringTable) distinct = string_table_new();
    for (const char *user, *id; pairs_next(pairs, &user, &id, &failure);)
        string_table_add(distinct, id);
    if (string_table_count(distinct) == 0)
        error_set(&failure, FIRE_BAD_INPUT, "%s: there are no %ss in it", table_name(pairs->table),
                  role_name(role));
    if (failure) {
        error_propagate(err, g_steal_pointer(&failure));
        return NULL;
    }

    GStrv ids = g_new0(char *, string_table_count(distinct) + 1);
    for (uint32_t i = 0; i < string_table_count(distinct); i++)
        ids[i] = g_strdup(string_table_text(distinct, i));
    return ids;
}

GStrv items_read(const char *path, const fire_options *options, fire_error **err)
{
    return read_ids(path, ROLE_ITEM, options, err);
}

GStrv users_read(const char *path, const fire_options *options, fire_error **err)
{
    return read_ids(path, ROLE_USER, options, err);
}
