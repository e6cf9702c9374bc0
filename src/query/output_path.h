/* The file that a question is asked to write. */
#pragma once

#include "store/store.h"

/** Refuses to write over a project. */
static inline bool output_path_check(const char *path, fire_error **err)
{
    g_autoptr(Store) store = store_open(path, NULL);
    return !store || fail(err, FIRE_BAD_INPUT, "%s is a project; name another file with -o", path);
}
