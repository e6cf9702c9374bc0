/* Sparse rows, and ridge regression on them. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Sparse Sparse;

Sparse *sparse_new(void);
void sparse_free(Sparse *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sparse, sparse_free)

/** Adds a value to the row in hand. */
void sparse_add(Sparse *matrix, uint32_t column, float value);

/** Moves on to the next row. */
void sparse_end_row(Sparse *matrix);

/** The weights w, for g_free, that minimise |X w - targets|^2 + penalty |w|^2. */
double *sparse_ridge(const Sparse *matrix, const double *targets, size_t columns, double penalty);
