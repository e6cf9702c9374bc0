#include "data/columns.h"

#include "data/column_aliases.h"
#include "data/date.h"
#include "data/item_columns.h"
#include "data/rating.h"

typedef struct {
    const fire_options *options;
    const char *const *lists;
} KnownNames;

static bool is_known(const char *name, const void *data)
{
    const KnownNames *known = data;
    for (Role role = 0; role < ROLES; role++) {
        const char *given = options_text(known->options, role_option(role));
        bool by_name = given && given[strspn(given, "0123456789")];
        if ((role != ROLE_ID && column_alias_rank(role_name(role), name)) ||
            (by_name && column_names_match(given, name)))
            return true;
    }
    for (const char *const *list = known->lists; list && *list; list++)
        if (column_alias_rank(*list, name))
            return true;
    return false;
}

Table *columns_open_table(const char *path, const char *const *lists, const fire_options *options,
                          fire_error **err)
{
    TableFormat format = {options_text(options, OPT_ENCODING), options_text(options, OPT_WORKSHEET),
                          options_switch(options, OPT_NO_HEADER), .knows = is_known,
                          .data = &(KnownNames){options, lists}};
    return table_open(path, &format, err);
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
                    role_flag(role), role_name(role), table_columns(table));

    bool headless = false;
    for (size_t c = 0; c < table_columns(table); c++)
        headless |= header_holds_rating(table, c);
    g_autofree char *listed = columns_listed(table);
    return fail(err, FIRE_BAD_INPUT, "no %s column among %s; name it with --%s%s", role_name(role),
                listed, role_flag(role),
                headless            ? ", or give --no-header if that row is a review"
                : role == ROLE_TEXT ? ", or give --text-column none for ratings alone"
                                    : "");
}

static bool has_three_words(const char *cell)
{
    const char *space = strchr(cell, ' ');
    return (space && strchr(space + 1, ' ') && !is_date(cell)) || strlen(cell) > 40;
}

/* Ratings alone will do, but not at the price of a text whose header is unusual. */
static bool may_have_missed_text(const Sample *sample, const size_t columns[ROLES])
{
    for (size_t c = 0; c < table_columns(sample_table(sample)); c++)
        if (!column_is_among(c, columns, ROLES) && sample_share(sample, c, has_three_words) > 0.3)
            return true;
    return false;
}

bool columns_have_text(const size_t columns[ROLES])
{
    return columns[ROLE_TEXT] != NO_COLUMN || columns[ROLE_PROS] != NO_COLUMN ||
           columns[ROLE_CONS] != NO_COLUMN;
}

static bool check_text(const Sample *sample, const fire_options *options,
                       const size_t columns[ROLES], fire_error **err)
{
    return columns_have_text(columns) || options_given(options, OPT_TEXT_COLUMN) ||
           !may_have_missed_text(sample, columns) ||
           fail_for_lack(sample_table(sample), ROLE_TEXT, err);
}

static bool check_rating(const Table *table, size_t rating, fire_error **err)
{
    if (rating == NO_COLUMN)
        return fail_for_lack(table, ROLE_RATING, err);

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

/* A bare "id" is the product's in some exports. A review's seldom comes again with another text. */
static bool is_review_id(const Sample *sample, const size_t columns[ROLES])
{
    size_t id = columns[ROLE_ID];
    Agreement texts = sample_agreement(sample, id, columns[ROLE_TEXT]);
    return !alias_rank("bare_id", table_column_name(sample_table(sample), id)) ||
           texts.other == 0 ||
           (4 * texts.other <= sample_rows(sample) &&
            sample_agreement(sample, columns[ROLE_ITEM], id).other > 0);
}

static void drop_misfits(const Sample *sample, const fire_options *options, size_t columns[ROLES])
{
    if (columns[ROLE_ID] != NO_COLUMN && !options_given(options, OPT_ID_COLUMN) &&
        !is_review_id(sample, columns))
        columns[ROLE_ID] = NO_COLUMN;

    /* A count of "positive" votes is no part of the review. */
    for (Role role = ROLE_PROS; role <= ROLE_CONS; role++)
        if (!options_given(options, role_option(role)) &&
            column_is_unreadable(sample, role_name(role), columns[role]))
            columns[role] = NO_COLUMN;
}

static bool fail_for_rivals(const Table *table, Role role, size_t best, size_t rival,
                            fire_error **err)
{
    return fail(
        err, FIRE_BAD_INPUT,
        "the %s could be in \"%s\" (column %zu) or in \"%s\" (column %zu); choose with --%s",
        role_name(role), table_column_name(table, best), best + 1, table_column_name(table, rival),
        rival + 1, role_flag(role));
}

static bool take_given(const Table *table, const fire_options *options, size_t columns[ROLES],
                       fire_error **err)
{
    for (Role role = 0; role < ROLES; role++) {
        const char *given = options_text(options, role_option(role));
        columns[role] = NO_COLUMN;
        if (given && !g_str_equal(given, "none") &&
            !column_named(table, given, role_option(role), &columns[role], err))
            return false;
    }
    return true;
}

static bool assign(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                   fire_error **err)
{
    const Table *table = sample_table(sample);
    if (!take_given(table, options, columns, err))
        return false;
    for (Role role = 0; role < ROLES; role++) {
        size_t rival = NO_COLUMN;
        if (!options_given(options, role_option(role)))
            columns[role] = column_guess(sample, role_name(role), columns, ROLES, &rival);
        if (role == ROLE_RATING && !options_given(options, OPT_RATING_COLUMN))
            item_columns_pass_over_average(sample, columns, &rival);
        if (rival != NO_COLUMN && role <= ROLE_TEXT)
            return fail_for_rivals(table, role, columns[role], rival, err);
    }
    if (!check_rating(table, columns[ROLE_RATING], err) ||
        !item_columns_settle(sample, options, columns, err))
        return false;
    drop_misfits(sample, options, columns);
    return check_text(sample, options, columns, err);
}

bool columns_find(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                  fire_error **err)
{
    if (assign(sample, options, columns, err))
        return true;
    error_prefix(err, "%s", table_name(sample_table(sample)));
    return false;
}
