/* What `insights` needs from the whole project, whichever reviews it is asked about. */
#pragma once

#include "query/review_scope.h"

typedef struct {
    GPtrArray *changes;     /* As change_list takes them. */
    KeyphraseCounts *usual; /* NULL unless they had to be counted. */
} ScopeChanges;

/** Also sets the scope's `source.usual`, which may borrow from `found`. A fit of format 1 stored
 *  neither, so both are then found from all reviews. */
bool scope_changes_load(ReviewScope *scope, const fire_options *options, ScopeChanges *found,
                        fire_error **err);

void scope_changes_clear(ScopeChanges *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScopeChanges, scope_changes_clear)
