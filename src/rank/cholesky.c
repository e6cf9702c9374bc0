#include "rank/cholesky.h"

#include <cblas.h>
#include <lapacke.h>

bool cholesky_solve(float *matrix, float *vector, size_t count)
{
    lapack_int n = (lapack_int)count;
    return !n || LAPACKE_sposv_work(LAPACK_COL_MAJOR, 'L', n, 1, matrix, n, vector, n) == 0;
}

bool cholesky_invert(float *matrix, size_t count)
{
    lapack_int n = (lapack_int)count;
    if (n && (LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'L', n, matrix, n) != 0 ||
              LAPACKE_spotri_work(LAPACK_COL_MAJOR, 'L', n, matrix, n) != 0))
        return false;
    for (size_t a = 0; a < count; a++)
        for (size_t b = 0; b < a; b++)
            matrix[a * count + b] = matrix[b * count + a];
    return true;
}

SerialLapack serial_lapack_begin(void)
{
    SerialLapack serial = {openblas_get_num_threads()};
    openblas_set_num_threads(1);
    return serial;
}

void serial_lapack_clear(SerialLapack *serial)
{
    if (serial->threads_before > 1) /* Else another fit may be under way, and will restore them. */
        openblas_set_num_threads(serial->threads_before);
}
