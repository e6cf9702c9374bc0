#include "data/role_table.h"

#include "base/progress.h"
#include "data/cell_habits.h"
#include "data/column_aliases.h"
#include "data/column_guess.h"
#include "data/ids.h"

enum { ROWS_PER_REPORT = 16384 };

#define EACH_ROLE(role, set) \
    for (size_t role = 0; role < MOST_ROLES && (set)->roles[role].name; role++)

void file_log_clear(FileLog *log)
{
    skipped_rows_clear(&log->skips);
    json_decref(log->files);
}

bool file_log_check(const FileLog *log, size_t kept, const char *noun, const fire_options *options,
                    fire_error **err)
{
    const char *example = skipped_rows_main_example(&log->skips);
    if (!kept && example)
        return fail(err, FIRE_BAD_INPUT, "%s; no %s is left of %zu %s", example, noun,
                    log->skips.rows, log->skips.rows == 1 ? "row" : "rows");
    if (!kept)
        return fail(err, FIRE_BAD_INPUT,
                    "%s: the file is empty below its header, so there are no %ss",
                    json_text_at(json_array_get(log->files, 0), "path"), noun);
    skipped_rows_warn(&log->skips, options);
    return true;
}

json_t *file_log_report(const FileLog *log)
{
    json_t *report = json_pack("{sO sI}", "files", log->files, "rows", (json_int_t)log->skips.rows);
    skipped_rows_describe(&log->skips, report);
    return report;
}

/* Finding the columns */

static const char *flag_of(const RoleTable *file)
{
    return option_specs[file->set->option].name;
}

/* The COLUMN of ROLE=COLUMN, if the setting is for this role. */
static const char *column_in(const char *setting, const ColumnRole *role)
{
    size_t length = strlen(role->name);
    return g_str_has_prefix(setting, role->name) && setting[length] == '=' ? setting + length + 1
                                                                           : NULL;
}

static const char *typed_column(const RoleTable *file, const ColumnRole *role)
{
    const char *column = NULL;
    for (const char *const *setting = options_list(file->options, file->set->option); *setting;
         setting++)
        if (column_in(*setting, role))
            column = column_in(*setting, role);
    return column;
}

static bool check_setting(const RoleTable *file, const char *setting, fire_error **err)
{
    g_autoptr(GString) roles = g_string_new(NULL);
    EACH_ROLE(role, file->set)
    {
        if (column_in(setting, &file->set->roles[role]))
            return true;
        g_string_append_printf(roles, "%s%s", role ? ", " : "", file->set->roles[role].name);
    }
    return fail(err, FIRE_BAD_INPUT,
                "--%s is \"%s\", expected ROLE=COLUMN with one of the roles %s", flag_of(file),
                setting, roles->str);
}

static bool is_name(const char *column)
{
    return column && column[strspn(column, "0123456789")];
}

/* A position among the columns of reviews would mean nothing here. */
static const char *column_of_reviews(const RoleTable *file, const ColumnRole *role)
{
    const char *column =
        role->of_reviews == OPTION_COUNT ? NULL : options_text(file->options, role->of_reviews);
    return is_name(column) ? column : NULL;
}

static bool is_known(const char *name, const void *data)
{
    const RoleTable *file = data;
    EACH_ROLE(r, file->set)
    {
        const ColumnRole *role = &file->set->roles[r];
        const char *typed = typed_column(file, role);
        const char *wanted = typed ? typed : column_of_reviews(file, role);
        if (is_name(wanted) && column_names_match(wanted, name))
            return true;
        for (const char *const *list = role->lists; *list; list++)
            if (column_alias_rank(*list, name))
                return true;
    }
    return false;
}

static bool take_typed(RoleTable *file, size_t r, fire_error **err)
{
    const char *typed = typed_column(file, &file->set->roles[r]);
    const char *of_reviews = column_of_reviews(file, &file->set->roles[r]);
    if (typed)
        return g_str_equal(typed, "none") ||
               column_named(file->table, typed, file->set->option, &file->columns[r], err);
    size_t column;
    if (of_reviews && column_named(file->table, of_reviews, file->set->option, &column, NULL))
        file->columns[r] = column;
    return true;
}

static bool guess(RoleTable *file, const Sample *sample, size_t r, fire_error **err)
{
    const ColumnRole *role = &file->set->roles[r];
    size_t *column = &file->columns[r], rival = NO_COLUMN;
    for (const char *const *list = role->lists; *list && *column == NO_COLUMN; list++)
        *column = column_guess(sample, *list, file->columns, MOST_ROLES, &rival);
    return rival == NO_COLUMN || !role->is_id ||
           fail(
               err, FIRE_BAD_INPUT,
               "the %s could be in \"%s\" (column %zu) or in \"%s\" (column %zu); choose with --%s %s=COLUMN",
               role->name, table_column_name(file->table, *column), *column + 1,
               table_column_name(file->table, rival), rival + 1, flag_of(file), role->name);
}

static bool check_ids(RoleTable *file, const Sample *sample, size_t r, fire_error **err)
{
    const char *role = file->set->roles[r].name;
    size_t column = file->columns[r];
    if (column == NO_COLUMN) {
        g_autofree char *listed = columns_listed(file->table);
        return fail(err, FIRE_BAD_INPUT, "no %s column among %s; name it with --%s %s=COLUMN", role,
                    listed, flag_of(file), role);
    }
    file->floats[r] = column_has_float_ids(sample, column);
    if (sample_share(sample, column, id_is_rounded) > 0)
        progress_warn(
            file->options,
            "%s: a spreadsheet has rounded ids in \"%s\", as in 8.8E+12, so different %ss may look the same",
            table_name(file->table), table_column_name(file->table, column), role);
    return true;
}

static bool find_columns(RoleTable *file, fire_error **err)
{
    const RoleSet *set = file->set;
    g_autoptr(Sample) sample = sample_new(file->table, err);
    if (!sample)
        return false;
    EACH_ROLE(r, set)
    if (!take_typed(file, r, err))
        return false;
    EACH_ROLE(r, set)
    if ((!typed_column(file, &set->roles[r]) && !guess(file, sample, r, err)) ||
        (set->roles[r].is_id && !check_ids(file, sample, r, err)))
        return false;
    return true;
}

static json_t *describe(const RoleTable *file)
{
    json_t *header = json_array(), *columns = json_object();
    for (size_t c = 0; c < table_columns(file->table); c++)
        json_array_append_new(header, json_string(table_column_name(file->table, c)));
    EACH_ROLE(r, file->set)
    json_object_set(columns, file->set->roles[r].name,
                    file->columns[r] == NO_COLUMN ? json_null()
                                                  : json_array_get(header, file->columns[r]));
    return json_pack("{ss ss so so}", "path", table_name(file->table), "format",
                     table_kind(file->table), "header", header, "columns", columns);
}

bool role_table_open(RoleTable *file, const char *path, fire_error **err)
{
    const fire_options *options = file->options;
    const char *const *settings = options_list(options, file->set->option);
    for (const char *const *setting = settings; *setting; setting++)
        if (!check_setting(file, *setting, err))
            return false;

    /* --no-header may be meant for the reviews alone. */
    const char *first = typed_column(file, &file->set->roles[0]);
    TableFormat format = {options_text(options, OPT_ENCODING), options_text(options, OPT_WORKSHEET),
                          options_switch(options, OPT_NO_HEADER) && first && !is_name(first),
                          .knows = is_known, .data = file};
    for (size_t r = 0; r < MOST_ROLES; r++)
        file->columns[r] = NO_COLUMN;
    file->table = table_open(path, &format, err);
    if (!file->table)
        return false;
    if (!find_columns(file, err)) {
        error_prefix(err, "%s", table_name(file->table));
        return false;
    }
    if (!file->log->files)
        file->log->files = json_array();
    json_array_append_new(file->log->files, describe(file));
    return true;
}

void role_table_clear(RoleTable *file)
{
    table_free(file->table);
}

/* The rows */

bool role_table_each_row(RoleTable *file, TakeRowFn *take, void *context, fire_error **err)
{
    size_t *rows = &file->log->skips.rows;
    g_autoptr(fire_error) failure = NULL;
    for (const char *flaw; table_next_or_flaw(file->table, &flaw, &failure);) {
        if (!flaw && table_row_is_empty(file->table))
            continue;
        ++*rows;
        if (*rows % ROWS_PER_REPORT == 0 &&
            !progress_report(file->options, file->set->stage, *rows, 0, err))
            return false;
        if (flaw) {
            role_table_skip(file, SKIP_MALFORMED, "%s", flaw);
        } else if (row_is_total(file->table)) {
            role_table_skip(file, SKIP_NO_ITEM, "the row sums up others");
        } else if (!take(context, err)) {
            error_prefix(err, "%s:%zu", table_name(file->table), table_line(file->table));
            return false;
        }
    }
    return !failure || error_propagate(err, g_steal_pointer(&failure));
}

const char *role_table_cell(const RoleTable *file, size_t role)
{
    return file->columns[role] == NO_COLUMN ? "" : table_cell(file->table, file->columns[role]);
}

char *role_table_id(const RoleTable *file, size_t role, fire_error **err)
{
    const char *cell = role_table_cell(file, role);
    if (!id_check_length(file->set->roles[role].name, cell, err))
        return NULL;
    return file->floats[role] ? id_of_float(cell) : g_strdup(cell);
}
