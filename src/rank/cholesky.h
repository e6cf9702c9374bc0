/* Small symmetric systems of equations, by LAPACK. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Solves matrix x = vector, and leaves x in `vector`. It overwrites the matrix, and is false if
 * that is not positive definite. */
bool cholesky_solve(float *matrix, float *vector, size_t count);

/** Replaces a positive definite matrix by its inverse. */
bool cholesky_invert(float *matrix, size_t count);

/** Until it is cleared, LAPACK starts no threads of its own: they would compete with ours, and make
 *  the rounding depend on their number. */
typedef struct {
    int threads_before;
} SerialLapack;

SerialLapack serial_lapack_begin(void);
void serial_lapack_clear(SerialLapack *serial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SerialLapack, serial_lapack_clear)
