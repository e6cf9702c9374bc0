/* What a column of reviews can hold. */
#pragma once

#include "base/options.h"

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
    ROLE_ID,
    ROLES,
} Role;

/** "user", "item_name": the role's list in column_names.txt, and its key in JSON. */
const char *role_name(Role role);

/** The option that names the role's column. */
Option role_option(Role role);

/** Its name, without the dashes. */
const char *role_flag(Role role);
