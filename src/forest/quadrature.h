#pragma once

#include <stddef.h>

/** The Gauss-Legendre rule on [-1, 1], which integrates polynomials below degree 2 * count. The
 *  points descend. */
void gauss_legendre(size_t count, float *points, float *weights);
