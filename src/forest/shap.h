/* Exact Shapley values of a forest's margins. Safe from many threads. */
#pragma once

#include "forest/forest.h"

typedef struct Shap Shap;

/** Rows are fastest so many at a time, and shared among threads in such blocks. */
enum { SHAP_BLOCK = 256 };

/** Column c belongs to player_of[c], below `players`; with NULL each column is
 *  its own player, and `players` is ignored. */
Shap *shap_new(const Forest *forest, const uint32_t *player_of, size_t players, fire_error **err);
void shap_free(Shap *shap);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shap, shap_free)

/** Writes contributions[count][outputs][players + 1], the bias last, for rows[count][columns].
 *  A row's values do not depend on `threads`. */
void shap_explain(const Shap *shap, const float *rows, size_t count, int threads,
                  double *contributions);

/** The same for one row and one output: contributions[players + 1]. */
void shap_explain_output(const Shap *shap, const float *row, size_t output, double *contributions);
