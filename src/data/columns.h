/* Which column of a table holds what. */
#pragma once

#include "base/options.h"
#include "table/table.h"

typedef enum {
    ROLE_USER,
    ROLE_ITEM,
    ROLE_RATING,
    ROLE_TEXT,
    ROLE_TITLE,
    ROLE_PROS,
    ROLE_CONS,
    ROLE_ITEM_NAME,
    ROLE_TIME,
    ROLE_SPLIT,
    ROLES,
} Role;

/** "user", "item_name": the role's list in column_names.txt, and its key in JSON. */
const char *role_name(Role role);

/** The option that names the role's column. */
Option role_option(Role role);

#define NO_COLUMN SIZE_MAX

/** Opens a file of reviews, with --encoding, --worksheet and --no-header. */
Table *columns_open_table(const char *path, const fire_options *options, fire_error **err);

/** Gives each role the column of its option, or else of its usual name, or else NO_COLUMN.
 *  Fails if there is no rating or no text, or if it would have to choose between two. */
bool columns_find(Table *table, const fire_options *options, size_t columns[ROLES],
                  fire_error **err);

/** The column with that name, or at that position from 1. `option` is for the message. */
bool column_named(const Table *table, const char *name, Option option, size_t *column,
                  fire_error **err);

/** The table's names, quoted, for a message. Free it. */
char *columns_listed(const Table *table);
