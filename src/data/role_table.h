/* A file of events or a catalog, with the columns that hold its few roles. */
#pragma once

#include "data/sample.h"
#include "data/skipped_rows.h"

enum { MOST_ROLES = 4 };

typedef struct {
    const char *name;
    const char *lists[4]; /* Of column_aliases.h, in the order in which they are tried. */
    Option of_reviews;    /* The column that it names serves here too, if there is one. */
    bool is_id;           /* Every file must have it. */
} ColumnRole;

typedef struct {
    const char *stage; /* For the progress bar. */
    Option option;     /* Takes ROLE=COLUMN. */
    ColumnRole roles[MOST_ROLES];
} RoleSet;

/** What one reading of several files has met. Starts as zeros. */
typedef struct {
    SkippedRows skips;
    json_t *files; /* For each: path, format, header and columns. */
} FileLog;

void file_log_clear(FileLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileLog, file_log_clear)

/** Fails if no row was kept, and otherwise warns of those that were skipped. `noun` is what a row
 *  holds. */
bool file_log_check(const FileLog *log, size_t kept, const char *noun, const fire_options *options,
                    fire_error **err);

/** {"files", "rows", "skipped", "examples"} */
json_t *file_log_report(const FileLog *log);

typedef struct {
    const RoleSet *set;
    const fire_options *options;
    FileLog *log;

    /* role_table_open sets these. */
    Table *table;
    size_t columns[MOST_ROLES];
    bool floats[MOST_ROLES]; /* Every id ends in ".0". */
} RoleTable;

bool role_table_open(RoleTable *file, const char *path, fire_error **err);
void role_table_clear(RoleTable *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RoleTable, role_table_clear)

typedef bool TakeRowFn(void *context, fire_error **err);

/** Calls `take` at each row that can be parsed, and puts the row's place before its error. */
bool role_table_each_row(RoleTable *file, TakeRowFn *take, void *context, fire_error **err);

/** "" if the role has no column. */
const char *role_table_cell(const RoleTable *file, size_t role);

/** The id in the cell, for ids.h to clean. Free it. */
char *role_table_id(const RoleTable *file, size_t role, fire_error **err);

/** Counts the current row as skipped. */
#define role_table_skip(file, cause, ...)                                   \
    skipped_rows_add(&(file)->log->skips, cause, table_name((file)->table), \
                     table_line((file)->table), __VA_ARGS__)
