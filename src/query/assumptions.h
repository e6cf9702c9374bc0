/* Reads what a person typed for --needs and --what-if as assumptions about aspects. */
#pragma once

#include "project/view.h"

typedef struct {
    GArray *rows;
    json_t *needs; /* The answer's "needs"; NULL if none were stated. */
} Assumptions;

Assumptions *assumptions_read(View *view, const fire_options *options, fire_error **err);
void assumptions_free(Assumptions *assumptions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assumptions, assumptions_free)

/** Borrows all three. */
Pair assumptions_pair(const Assumptions *assumptions, const Profile *user, const Profile *item);
