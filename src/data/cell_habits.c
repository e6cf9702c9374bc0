#include "data/cell_habits.h"

#include "data/column_aliases.h"
#include "data/rating.h"
#include "data/shared_users.h"

#define DIGITS "0123456789"

enum { FEWEST_COUNTED = 3, FEWEST_NAMES = 10 };

static bool is_whole_float(const char *cell)
{
    size_t digits = strspn(cell, DIGITS);
    return digits && g_str_equal(cell + digits, ".0");
}

bool column_has_float_ids(const Sample *sample, size_t column)
{
    return sample_share(sample, column, is_whole_float) == 1;
}

char *id_of_float(const char *cell)
{
    return g_strndup(cell, strlen(cell) - (is_whole_float(cell) ? strlen(".0") : 0));
}

/* "Ada", "Bo K." or "李明", and not "ada" or "A2X". */
static bool looks_like_name(const char *cell)
{
    gunichar first = g_utf8_get_char(cell);
    return g_unichar_isalpha(first) && !g_unichar_islower(first) && !strpbrk(cell, DIGITS "@_");
}

static UserKind user_kind(const Sample *sample, size_t column)
{
    const Table *table = sample_table(sample);
    const char *name = column == NO_COLUMN ? "user" : table_column_name(table, column);
    g_autofree char *key = alias_key(name);
    if (column_alias_rank("handle", name))
        return USERS_BY_HANDLE;
    if (strstr(key, "name") || column_alias_rank("display_name", name))
        return USERS_BY_NAME;
    bool is_bare = g_str_equal(key, "user") || !table_has_header(table);
    if ((is_bare || !column_alias_rank("user", name)) && sample_rows(sample) >= FEWEST_NAMES &&
        sample_share(sample, column, looks_like_name) > 0.5)
        return USERS_BY_HANDLE;
    return is_bare ? USERS_BY_ID : USERS_BY_ACCOUNT;
}

bool cell_habits_user_is_name(const CellHabits *habits, const char *cell)
{
    if (habits->users == USERS_BY_ID || (strchr(cell, '@') && *cell != '@'))
        return false;
    if (habits->users == USERS_BY_NAME || is_guest_id(cell))
        return true;
    return habits->users == USERS_BY_HANDLE && (!strpbrk(cell, DIGITS) || strchr(cell, ' '));
}

static bool counts_rows(const Sample *sample, size_t column)
{
    if (column == NO_COLUMN || sample_rows(sample) < FEWEST_COUNTED ||
        !alias_rank("bare_id", table_column_name(sample_table(sample), column)))
        return false;
    size_t first = g_str_equal(sample_cell(sample, 0, column), "1");
    for (size_t r = 0; r < sample_rows(sample); r++)
        if (!g_ascii_string_to_unsigned(sample_cell(sample, r, column), 10, first + r, first + r,
                                        NULL, NULL))
            return false;
    return true;
}

static bool is_verdict(const char *cell)
{
    return verdict_parse(cell, &(float){0});
}

CellHabits cell_habits_find(const Sample *sample, const size_t columns[ROLES],
                            const fire_options *options)
{
    CellHabits habits = {
        user_kind(sample, columns[ROLE_USER]),
        !options_given(options, OPT_ID_COLUMN) && counts_rows(sample, columns[ROLE_ID]),
        sample_share(sample, columns[ROLE_RATING], is_verdict) > 0.5,
    };
    static const Role ids[] = {ROLE_USER, ROLE_ITEM, ROLE_ID};
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        habits.floats[ids[i]] = column_has_float_ids(sample, columns[ids[i]]);
    return habits;
}
