/* Ridge regression with weights of 0 or more, whose penalty is chosen by cross-validation. */
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Ridge Ridge;

Ridge *ridge_new(size_t width, fire_error **err);
void ridge_free(Ridge *ridge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ridge, ridge_free)

/** Adds a row. Those with the same `group`, a hash, are held out together. */
void ridge_add(Ridge *ridge, const float *x, double y, uint64_t group);

/** Writes weights[width]: all 0 unless they predict the groups that they were not fitted on. */
void ridge_solve(const Ridge *ridge, double *weights);
