/* Explanations of pairs of ids, as somebody typed them. */
#pragma once

#include "base/options.h"
#include "explain/explanation.h"

typedef struct {
    const char *user, *item; /* The user may be NULL. */
} Ids;

/** An array. Where neither id is known it has {"user", "item", "error"}. */
json_t *explain_pairs(fire_project *project, const Ids *pairs, size_t count,
                      const fire_options *options, fire_error **err);

/** The same for one, with FIRE_NOT_FOUND in place of "error". */
Explanation *explain_one_pair(fire_project *project, Ids ids, const fire_options *options,
                              fire_error **err);
