/* Conjugate gradients (Hestenes and Stiefel, 1952) on the normal equations, scaled by their
 * diagonal, since word counts span orders of magnitude. Each step costs two passes over the rows.
 */
#include "extract/llm/sparse.h"

#include <stdbool.h>

enum { MOST_STEPS = 40 };

typedef struct {
    uint32_t row, column;
    float value;
} Cell;

struct Sparse {
    GArray *cells;
    uint32_t rows;
};

Sparse *sparse_new(void)
{
    Sparse *matrix = g_new0(Sparse, 1);
    matrix->cells = g_array_new(false, false, sizeof(Cell));
    return matrix;
}

void sparse_free(Sparse *matrix)
{
    if (matrix)
        g_array_unref(matrix->cells);
    g_free(matrix);
}

void sparse_add(Sparse *matrix, uint32_t column, float value)
{
    Cell cell = {matrix->rows, column, value};
    g_array_append_val(matrix->cells, cell);
}

void sparse_end_row(Sparse *matrix)
{
    matrix->rows++;
}

/* sums += X' by_row */
static void add_transposed(const Sparse *matrix, const double *by_row, double *sums)
{
    const Cell *cells = (const Cell *)matrix->cells->data;
    for (size_t c = 0; c < matrix->cells->len; c++)
        sums[cells[c].column] += cells[c].value * by_row[cells[c].row];
}

/* product = (X'X + penalty) vector */
static void multiply(const Sparse *matrix, const double *vector, size_t columns, double penalty,
                     double *product)
{
    const Cell *cells = (const Cell *)matrix->cells->data;
    g_autofree double *by_row = g_new0(double, matrix->rows);
    for (size_t c = 0; c < matrix->cells->len; c++)
        by_row[cells[c].row] += cells[c].value * vector[cells[c].column];
    for (size_t j = 0; j < columns; j++)
        product[j] = penalty * vector[j];
    add_transposed(matrix, by_row, product);
}

static double *squares_by_column(const Sparse *matrix, size_t columns)
{
    const Cell *cells = (const Cell *)matrix->cells->data;
    double *squares = g_new0(double, columns);
    for (size_t c = 0; c < matrix->cells->len; c++)
        squares[cells[c].column] += cells[c].value * cells[c].value;
    return squares;
}

double *sparse_ridge(const Sparse *matrix, const double *targets, size_t columns, double penalty)
{
    double *weights = g_new0(double, columns);
    g_autofree double *squares = squares_by_column(matrix, columns);
    g_autofree double *residual = g_new0(double, columns);
    g_autofree double *direction = g_new0(double, columns);
    g_autofree double *product = g_new0(double, columns);
    add_transposed(matrix, targets, residual);

    double last_size = 1;
    for (int step = 0; step < MOST_STEPS; step++) {
        double size = 0, curvature = 0;
        for (size_t j = 0; j < columns; j++)
            size += residual[j] * residual[j] / (squares[j] + penalty);
        if (size < 1e-12)
            break;
        for (size_t j = 0; j < columns; j++)
            direction[j] = residual[j] / (squares[j] + penalty) + size / last_size * direction[j];
        multiply(matrix, direction, columns, penalty, product);
        for (size_t j = 0; j < columns; j++)
            curvature += direction[j] * product[j];
        for (size_t j = 0; j < columns; j++) {
            weights[j] += size / curvature * direction[j];
            residual[j] -= size / curvature * product[j];
        }
        last_size = size;
    }
    return weights;
}
