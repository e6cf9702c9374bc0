/* Which column of a table of reviews holds what. */
#pragma once

#include "data/column_guess.h"
#include "data/roles.h"

/** Opens a file with --encoding, --worksheet and --no-header. Its header is known by the roles'
 *  names, and by those in `lists` of column_aliases.h, which ends in NULL or is NULL. */
Table *columns_open_table(const char *path, const char *const *lists, const fire_options *options,
                          fire_error **err);

/** Gives each role the column of its option, or else of its usual name, or else NO_COLUMN. Fails if
 *  there is no rating, if it may have missed the text, or if it would have to choose between two.
 */
bool columns_find(const Sample *sample, const fire_options *options, size_t columns[ROLES],
                  fire_error **err);

bool columns_have_text(const size_t columns[ROLES]);
