#include "data/columns.h"

#include "base/string_table.h"
#include "data/column_aliases.h"
#include "data/rating.h"

enum { NAMES_LISTED = 30, UNFILLED = 1 << 16, ROWS_JUDGED = 2000 };

static const struct {
    const char *name;
    Option option;
} roles[ROLES] = {
    {"user", OPT_USER_COLUMN},   {"item", OPT_ITEM_COLUMN},           {"rating", OPT_RATING_COLUMN},
    {"text", OPT_TEXT_COLUMN},   {"title", OPT_TITLE_COLUMN},         {"pros", OPT_PROS_COLUMN},
    {"cons", OPT_CONS_COLUMN},   {"item_name", OPT_ITEM_NAME_COLUMN}, {"time", OPT_TIME_COLUMN},
    {"split", OPT_SPLIT_COLUMN},
};

const char *role_name(Role role)
{
    return roles[role].name;
}

Option role_option(Role role)
{
    return roles[role].option;
}

static const char *flag_of(Role role)
{
    return option_specs[roles[role].option].name;
}

static bool same_name(const char *typed, const char *name)
{
    if (strlen(name) > 10 * strlen(typed))
        return false;
    g_autofree char *typed_key = alias_key(typed);
    g_autofree char *key = alias_key(name);
    return *key && g_str_equal(typed_key, key);
}

static bool is_known(const char *name, const void *options)
{
    for (Role role = 0; role < ROLES; role++) {
        const char *given = options_text(options, roles[role].option);
        bool by_name = given && given[strspn(given, "0123456789")];
        if (column_alias_rank(roles[role].name, name) || (by_name && same_name(given, name)))
            return true;
    }
    return false;
}

Table *columns_open_table(const char *path, const fire_options *options, fire_error **err)
{
    TableFormat format = {options_text(options, OPT_ENCODING), options_text(options, OPT_WORKSHEET),
                          options_switch(options, OPT_NO_HEADER), .knows = is_known,
                          .data = options};
    return table_open(path, &format, err);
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
        if (same_name(name, table_column_name(table, *column)))
            return true;

    g_autofree char *listed = columns_listed(table);
    return fail(err, FIRE_BAD_INPUT, "--%s asks for the column \"%s\", but the columns are %s",
                option_specs[option].name, name, listed);
}

typedef struct {
    Table *table;
    const fire_options *options;
    size_t *columns;
    bool *filled; /* For each column, whether any row has a value in it. */
} ColumnSearch;

/* Exports keep columns that a shop never uses. Most tables show all of theirs in a few rows. */
static bool find_filled(ColumnSearch *search, fire_error **err)
{
    Table *table = search->table;
    size_t unseen = 0;
    for (size_t c = 0; c < table_columns(table); c++) {
        search->filled[c] = !is_known(table_column_name(table, c), NULL);
        unseen += !search->filled[c];
    }
    /* The reading proper meets any failure again, and reports it. */
    for (const char *flaw; unseen && table_next_or_flaw(table, &flaw, NULL);)
        for (size_t c = 0; c < table_columns(table); c++)
            if (!search->filled[c] && *table_cell(table, c)) {
                search->filled[c] = true;
                unseen--;
            }
    return table_rewind(table, err);
}

static bool is_taken(const ColumnSearch *search, size_t column)
{
    for (Role role = 0; role < ROLES; role++)
        if (search->columns[role] == column)
            return true;
    return false;
}

/* 0 if the column is taken, or not in the list. */
static unsigned rank_of(const ColumnSearch *search, const char *list, size_t column)
{
    if (is_taken(search, column))
        return 0;
    unsigned rank = column_alias_rank(list, table_column_name(search->table, column));
    return rank && !search->filled[column] ? rank + UNFILLED : rank;
}

/* The most plausible column, and another that is as plausible. */
static size_t best_in(const ColumnSearch *search, const char *list, size_t *rival)
{
    size_t best = *rival = NO_COLUMN;
    unsigned lowest = G_MAXUINT;
    for (size_t c = 0; c < table_columns(search->table); c++) {
        unsigned rank = rank_of(search, list, c);
        if (rank && rank < lowest) {
            lowest = rank;
            best = c;
            *rival = NO_COLUMN;
        } else if (rank == lowest && rank < UNFILLED) {
            *rival = c;
        }
    }
    return best;
}

static bool guess(ColumnSearch *search, Role role, fire_error **err)
{
    size_t rival, best = best_in(search, roles[role].name, &rival);
    search->columns[role] = best;
    if (rival == NO_COLUMN || role > ROLE_TEXT)
        return true;
    return fail(
        err, FIRE_BAD_INPUT,
        "the %s could be in \"%s\" (column %zu) or in \"%s\" (column %zu); choose with --%s",
        roles[role].name, table_column_name(search->table, best), best + 1,
        table_column_name(search->table, rival), rival + 1, flag_of(role));
}

/* Whether an item's rows agree in the column, as they do in its name, and other items' differ. */
static bool follows_item(Table *table, size_t item, size_t column)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(StringTable) values = string_table_new();
    size_t same = 0, other = 0;
    const char *flaw;
    for (size_t r = 0; r < ROWS_JUDGED && table_next_or_flaw(table, &flaw, NULL); r++) {
        const char *value = table_cell(table, column);
        if (is_placeholder("anyone", value))
            continue;
        const char *first = g_hash_table_lookup(firsts, table_cell(table, item));
        if (first)
            (*(g_str_equal(first, value) ? &same : &other))++;
        else
            g_hash_table_insert(firsts, g_strdup(table_cell(table, item)), g_strdup(value));
        string_table_add(values, value);
    }
    return same >= 3 && same >= 10 * other && (string_table_count(values) > 1 || same >= 100);
}

/* Taken for the user, an item's "name" would leave it one review; and its "title" is no text. */
static bool find_item_name(ColumnSearch *search, fire_error **err)
{
    size_t *columns = search->columns;
    if (columns[ROLE_ITEM] == NO_COLUMN || options_given(search->options, OPT_ITEM_NAME_COLUMN))
        return true;
    for (size_t c = 0; columns[ROLE_ITEM_NAME] == NO_COLUMN && c < table_columns(search->table);
         c++) {
        bool is_title =
            c == columns[ROLE_TITLE] && !options_given(search->options, OPT_TITLE_COLUMN);
        if (!alias_rank("unclear", table_column_name(search->table, c)) ||
            (is_taken(search, c) && !is_title))
            continue;
        if (follows_item(search->table, columns[ROLE_ITEM], c)) {
            columns[ROLE_ITEM_NAME] = c;
            columns[ROLE_TITLE] = is_title ? NO_COLUMN : columns[ROLE_TITLE];
        }
        if (!table_rewind(search->table, err))
            return false;
    }
    return true;
}

/* Beside an item column, any other "name" is the reviewer's. Without one, only the user can say. */
static bool settle_unclear(ColumnSearch *search, fire_error **err)
{
    size_t rival, unclear = best_in(search, "unclear", &rival);
    const char *name = unclear == NO_COLUMN ? "" : table_column_name(search->table, unclear);
    if (!alias_rank("unclear", name)) /* With trimmings, as in "Review Title", it is clear. */
        return true;
    if (search->columns[ROLE_ITEM] == NO_COLUMN && !options_given(search->options, OPT_ITEM_COLUMN))
        return fail(err, FIRE_BAD_INPUT,
                    "the column \"%s\" may or may not name the item; say --item-column \"%s\", or "
                    "--item-column none if the file is about one item",
                    name, name);
    if (search->columns[ROLE_USER] == NO_COLUMN &&
        !options_given(search->options, OPT_USER_COLUMN) && same_name("name", name))
        search->columns[ROLE_USER] = unclear;
    return true;
}

static bool header_holds_rating(const Table *table, size_t column)
{
    Rating rating;
    return table_has_header(table) && rating_parse(table_column_name(table, column), &rating);
}

static bool fail_for_lack(const Table *table, Role role, fire_error **err)
{
    if (!table_has_header(table) && table_columns(table) == 1)
        return fail(
            err, FIRE_BAD_INPUT,
            "there are no reviews in it; expected a table, or valid JSON with an object for each review");
    if (!table_has_header(table))
        return fail(err, FIRE_BAD_INPUT,
                    "with no header, --%s must give the %s's position, from 1 to %zu",
                    flag_of(role), roles[role].name, table_columns(table));

    bool headless = false;
    for (size_t c = 0; c < table_columns(table); c++)
        headless |= header_holds_rating(table, c);
    g_autofree char *listed = columns_listed(table);
    return fail(err, FIRE_BAD_INPUT, "no %s column among %s; name it with --%s%s", roles[role].name,
                listed, flag_of(role),
                headless ? ", or give --no-header if that row is a review" : "");
}

static bool check_found(const Table *table, const size_t columns[ROLES], fire_error **err)
{
    size_t rating = columns[ROLE_RATING];
    if (rating == NO_COLUMN)
        return fail_for_lack(table, ROLE_RATING, err);
    if (columns[ROLE_TEXT] == NO_COLUMN && columns[ROLE_PROS] == NO_COLUMN &&
        columns[ROLE_CONS] == NO_COLUMN)
        return fail_for_lack(table, ROLE_TEXT, err);

    /* Programs that number their columns write 0,1,2,3. */
    bool numbered = g_str_equal(table_column_name(table, 0), "0") &&
                    g_ascii_strtoull(table_column_name(table, table_columns(table) - 1), NULL,
                                     10) == table_columns(table) - 1;
    if (header_holds_rating(table, rating) && !numbered)
        return fail(err, FIRE_BAD_INPUT,
                    "the first row has the rating \"%s\", so it is no header; give --no-header",
                    table_column_name(table, rating));
    return true;
}

static bool assign(ColumnSearch *search, fire_error **err)
{
    for (Role role = 0; role < ROLES; role++) {
        const char *given = options_text(search->options, roles[role].option);
        search->columns[role] = NO_COLUMN;
        if (given && !g_str_equal(given, "none") &&
            !column_named(search->table, given, roles[role].option, &search->columns[role], err))
            return false;
    }
    for (Role role = 0; role < ROLES; role++)
        if (!options_given(search->options, roles[role].option) && !guess(search, role, err))
            return false;
    return check_found(search->table, search->columns, err) && find_item_name(search, err) &&
           settle_unclear(search, err);
}

bool columns_find(Table *table, const fire_options *options, size_t columns[ROLES],
                  fire_error **err)
{
    g_autofree bool *filled = g_new0(bool, table_columns(table));
    ColumnSearch search = {table, options, columns, filled};
    if (find_filled(&search, err) && assign(&search, err))
        return true;
    error_prefix(err, "%s", table_name(table));
    return false;
}
