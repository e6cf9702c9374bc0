/* Reads what a person typed for --needs and --what-if as assumptions about aspects. */
#pragma once

#include "project/view.h"
#include "rank/needs.h"

typedef struct {
    GArray *rows;
    GArray *stated; /* Of StatedNeed. */
    json_t *needs;  /* The answer's "needs"; NULL if none were stated. */
} Assumptions;

Assumptions *assumptions_read(View *view, const fire_options *options, fire_error **err);
void assumptions_free(Assumptions *assumptions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assumptions, assumptions_free)

/** The stated needs, for the choice score. It borrows the assumptions, whose "needs" now tell of
 * the items' words too. */
Needs *assumptions_rank_needs(Assumptions *assumptions, View *view, const Ranker *ranker,
                              fire_error **err);

/** Borrows all three. */
Pair assumptions_pair(const Assumptions *assumptions, const Profile *user, const Profile *item);
