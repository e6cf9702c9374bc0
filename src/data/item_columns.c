#include "data/item_columns.h"

#include "base/progress.h"
#include "data/attributes.h"
#include "data/column_aliases.h"
#include "data/column_guess.h"
#include "data/rating.h"

#include <math.h>

enum { FEWEST_REPEATS = 8 };

typedef struct {
    const Sample *sample;
    const Table *table;
    const fire_options *options;
    size_t *columns;
} Guesses;

static bool is_open(const Guesses *guesses, Role role)
{
    return !options_given(guesses->options, role_option(role));
}

static bool lacks(const Guesses *guesses, Role role)
{
    return is_open(guesses, role) && guesses->columns[role] == NO_COLUMN;
}

/* A shelf of books or a list of films describes each work: its publisher, its pages. */
static bool lists_works(const Table *table)
{
    for (size_t c = 0; c < table_columns(table); c++)
        if (alias_rank("of_a_work", table_column_name(table, c)))
            return true;
    return false;
}

/* An item's rows agree in its name, and other items' differ. Where hardly an item comes twice, only
 * the other columns can tell. */
static bool describes_item(const Guesses *guesses, size_t column)
{
    size_t item = guesses->columns[ROLE_ITEM];
    Agreement rows = sample_agreement(guesses->sample, item, column);
    if (item == NO_COLUMN || rows.same + rows.other < 3)
        return (item == NO_COLUMN || !rows.other) && lists_works(guesses->table);
    return rows.same >= 10 * rows.other && (rows.values > 1 || rows.same >= 100);
}

/* Taken for the user, an item's "name" would be one prolific person; and its "title" is no text. */
static void find_item_name(const Guesses *guesses)
{
    size_t *columns = guesses->columns;
    Role role = lacks(guesses, ROLE_ITEM) ? ROLE_ITEM : ROLE_ITEM_NAME;
    for (size_t c = 0; lacks(guesses, role) && c < table_columns(guesses->table); c++) {
        bool is_title = c == columns[ROLE_TITLE] && is_open(guesses, ROLE_TITLE);
        if (alias_rank("unclear", table_column_name(guesses->table, c)) &&
            (is_title || !column_is_among(c, columns, ROLES)) && describes_item(guesses, c)) {
            columns[role] = c;
            columns[ROLE_TITLE] = is_title ? NO_COLUMN : columns[ROLE_TITLE];
        }
    }
}

/* The "author" of a book did not review it. */
static void pass_over_creator(const Guesses *guesses)
{
    size_t *columns = guesses->columns;
    size_t taken[ROLES + 1], rival;
    if (!is_open(guesses, ROLE_USER) || columns[ROLE_USER] == NO_COLUMN ||
        !alias_rank("creator", table_column_name(guesses->table, columns[ROLE_USER])) ||
        !describes_item(guesses, columns[ROLE_USER]))
        return;
    memcpy(taken, columns, ROLES * sizeof *taken);
    taken[ROLES] = column_guess(guesses->sample, "creator", columns, ROLES, &rival);
    columns[ROLE_USER] = column_guess(guesses->sample, "user", taken, ROLES + 1, &rival);
}

/* Beside an item column, any other "name" is the reviewer's. Without one, only the user can say. */
static bool settle_unclear(const Guesses *guesses, fire_error **err)
{
    size_t rival,
        unclear = column_guess(guesses->sample, "unclear", guesses->columns, ROLES, &rival);
    const char *name = unclear == NO_COLUMN ? "" : table_column_name(guesses->table, unclear);
    if (!alias_rank("unclear", name)) /* With trimmings, as in "Review Title", it is clear. */
        return true;
    if (lacks(guesses, ROLE_ITEM))
        return fail(err, FIRE_BAD_INPUT,
                    "the column \"%s\" may or may not name the item; if it does, say --item-column "
                    "\"%s\"; if it names the reviewer and the file is about one item, say "
                    "--item-column none",
                    name, name);
    size_t user = guesses->columns[ROLE_USER];
    bool has_users = user != NO_COLUMN && sample_is_filled(guesses->sample, user);
    if (is_open(guesses, ROLE_USER) && !has_users && column_names_match("name", name))
        guesses->columns[ROLE_USER] = unclear;
    return true;
}

/* "Kayak Name": no list holds all that people review. */
static bool may_name_item(const Guesses *guesses, size_t column)
{
    const char *name = table_column_name(guesses->table, column);
    if (column_is_among(column, guesses->columns, ROLES) ||
        !attribute_has_word(name, "naming_word") || alias_rank("naming_word", name))
        return false;
    static const char *const others[] = {"person", "staff", "category", "personal_word",
                                         "no_item_word"};
    for (size_t o = 0; o < G_N_ELEMENTS(others); o++)
        if (attribute_has_word(name, others[o]))
            return false;
    Agreement rows = sample_agreement(guesses->sample, column, column);
    return rows.values > 1 && rows.same >= rows.values;
}

static void find_unusual_item(const Guesses *guesses)
{
    size_t found = NO_COLUMN, count = 0;
    for (size_t c = 0; c < table_columns(guesses->table); c++)
        if (may_name_item(guesses, c) && !count++)
            found = c;
    if (count != 1)
        return;
    guesses->columns[ROLE_ITEM] = found;
    progress_warn(
        guesses->options,
        "%s: \"%.40s\" is taken for the item; --item-column names another column, or none",
        table_name(guesses->table), table_column_name(guesses->table, found));
}

static bool is_fraction(const char *cell)
{
    Rating rating;
    return rating_parse(cell, &rating) && rating.value != floor(rating.value);
}

bool column_looks_like_averages(const Sample *sample, const size_t columns[ROLES], size_t column)
{
    Agreement rows = sample_agreement(sample, columns[ROLE_ITEM], column);
    return rows.same >= FEWEST_REPEATS && rows.other == 0 &&
           sample_share(sample, column, is_fraction) > 0;
}

void item_columns_pass_over_average(const Sample *sample, size_t columns[ROLES], size_t *rival)
{
    size_t next_rival, next = column_guess(sample, "rating", columns, ROLES, &next_rival);
    if (next == NO_COLUMN || !sample_is_filled(sample, next) ||
        column_is_unreadable(sample, "rating", next))
        return;
    if (column_looks_like_averages(sample, columns, columns[ROLE_RATING])) {
        columns[ROLE_RATING] = next;
        *rival = next_rival;
    } else if (*rival != NO_COLUMN && column_looks_like_averages(sample, columns, next)) {
        *rival = next_rival;
    }
}

bool item_columns_settle(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                         fire_error **err)
{
    Guesses guesses = {sample, sample_table(sample), options, columns};
    if (lacks(&guesses, ROLE_ITEM))
        find_unusual_item(&guesses);
    find_item_name(&guesses);
    pass_over_creator(&guesses);
    return settle_unclear(&guesses, err);
}
