/* Takes some rows through the trees of one output. Define KERNEL, the function's name, and
 * LANES and TARGET first. */
#pragma once

#include "forest/kernel.h"
#include "forest/kernel_block.h"
#include "forest/kernel_row.h"

/* The float sums go into doubles this often, before their errors grow. */
enum { FLUSH_TREES = 24 };

typedef double Totals __attribute__((vector_size(8 * LANES)));

/** Some rows on their way through the trees. One row is spread over all of its lanes. */
typedef struct {
    size_t count, width; /* The rows, and the vectors that they fill. */
    int32_t *keys;       /* [key][width * LANES], or [key] for one row. */
    Vector *sums;        /* [player][width], of the latest trees. */
    Totals *totals;      /* The same, of those before. */
    Vector *scratch;
    void *block; /* Holds all the arrays, and is for g_free. */
} Rows;

/* glibc seldom reuses a block that it aligned, which would scatter a server's heap. */
static Rows rows_new(const Plan *plan, const float *values, size_t count)
{
    size_t width = (count + LANES - 1) / LANES, sums = plan->players * width;
    size_t apart = count == 1 ? 1 : width * LANES;
    size_t keys = plan->columns * ORDERS * apart / LANES + 1;
    size_t scratch = count == 1 ? row_scratch(plan) : block_scratch(plan, width);
    char *block = g_malloc((3 * sums + keys + scratch) * sizeof(Vector) + sizeof(Totals));
    Vector *space = (Vector *)(block + -(uintptr_t)block % sizeof(Totals));
    memset(space, 0, (3 * sums + keys) * sizeof(Vector));
    Rows rows = {count,
                 width,
                 (int32_t *)(space + 3 * sums),
                 space + 2 * sums,
                 (Totals *)space,
                 space + 3 * sums + keys,
                 block};
    for (size_t c = 0; c < plan->columns; c++)
        for (size_t r = 0; r < count; r++)
            EACH_OF (order, ORDERS)
                rows.keys[(c * ORDERS + order) * apart + r] =
                    key_of(values[r * plan->columns + c], order);
    return rows;
}

STEP void flush(Rows rows, size_t players)
{
    for (size_t i = 0; i < players * rows.width; i++) {
        rows.totals[i] += __builtin_convertvector(rows.sums[i], Totals);
        rows.sums[i] = splat(0);
    }
}

STEP double total_of(Rows rows, size_t row, size_t player)
{
    const Totals *totals = rows.totals + player * rows.width;
    if (rows.count > 1)
        return totals[row / LANES][row % LANES];
    double total = 0;
    for (size_t lane = 0; lane < LANES; lane++)
        total += totals[0][lane];
    return total;
}

static TARGET void explain_together(const Plan *plan, const Output *output, const float *values,
                                    size_t count, double *contributions, size_t stride)
{
    Rows rows = rows_new(plan, values, count);
    for (size_t b = 0, trees = 0; b < output->batch_count; b++) {
        const TreeBatch *batch = &plan->batches[output->first_batch + b];
        if (count == 1)
            sweep_row(plan, batch, rows.keys, rows.sums, rows.scratch);
        else
            sweep_block(plan, batch, (KeyVector *)rows.keys, rows.sums, rows.width, rows.scratch);
        trees += batch->tree_count;
        if (trees >= FLUSH_TREES || b + 1 == output->batch_count) {
            flush(rows, plan->players);
            trees = 0;
        }
    }
    for (size_t r = 0; r < count; r++)
        for (size_t p = 0; p < plan->players; p++)
            contributions[r * stride + p] = total_of(rows, r, p);
    g_free(rows.block);
}

void KERNEL(const Plan *plan, const Output *output, const float *rows, size_t count,
            double *contributions, size_t stride)
{
    size_t together = count < FEW_ROWS ? 1 : count;
    for (size_t r = 0; r < count; r += together)
        explain_together(plan, output, rows + r * plan->columns, together,
                         contributions + r * stride, stride);
}
