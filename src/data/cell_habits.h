/* How one file writes its ids and ratings. A cell alone would not show it. */
#pragma once

#include "data/roles.h"
#include "data/sample.h"

typedef enum {
    USERS_BY_ID,
    USERS_BY_ACCOUNT, /* Likewise, but 0 may stand for every guest. */
    USERS_BY_HANDLE,  /* "author": names in some files, and ids in others. */
    USERS_BY_NAME,
} UserKind;

typedef struct {
    UserKind users;
    bool id_counts_rows;
    bool verdicts;      /* The ratings are words such as "true" or "Not Recommended". */
    bool floats[ROLES]; /* Every id ends in ".0". */
} CellHabits;

CellHabits cell_habits_find(const Sample *sample, const size_t columns[ROLES],
                            const fire_options *options);

/** Whether the user in this cell is a name that other people may have too. */
bool cell_habits_user_is_name(const CellHabits *habits, const char *cell);

/** Whether the column's ids all end in ".0", as pandas writes whole numbers once one is missing. */
bool column_has_float_ids(const Sample *sample, size_t column);

/** "3" for "3.0"; anything else as it is. Free it. */
char *id_of_float(const char *cell);
