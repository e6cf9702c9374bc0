/* The changes of the items that `insights` is asked about. */
#pragma once

#include "query/review_scope.h"

/** As change_list takes them. It needs review_scope_load_usual. */
GPtrArray *scope_changes(const ReviewScope *scope, const fire_options *options, fire_error **err);
