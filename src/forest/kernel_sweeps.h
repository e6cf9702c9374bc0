/* The two orders in which the steps are taken.
 *
 * For one row, the points fill the lanes. A step is then so short that a wrong guess at a branch
 * would cost more, so we take the steps in runs of one kind, with a slot for each.
 *
 * For a block, the rows fill the lanes. A slot is then so large that only a few fit in the cache,
 * so we go depth first, with two slots for each level.
 *
 * Define LANES and TARGET first. */
#pragma once

#include "forest/kernel.h"
#include "forest/kernel_steps.h"

enum {
    BLOCK = MAX_WIDTH * LANES,
    FEW_ROWS = BLOCK / 4, /* Fewer are faster one by one. */
    FLUSH_TREES = 24,     /* The float sums go into doubles this often, before their errors grow. */
};

/* Compiles `call` for each kind, with constants for its last two arguments: shape and repeated. */
#define BY_KIND(kind, call, ...)              \
    switch (kind) {                           \
    case 2 * NO_LEAF:                         \
        call(__VA_ARGS__, NO_LEAF, false);    \
        break;                                \
    case 2 * NO_LEAF + 1:                     \
        call(__VA_ARGS__, NO_LEAF, true);     \
        break;                                \
    case 2 * ONE_LEAF:                        \
        call(__VA_ARGS__, ONE_LEAF, false);   \
        break;                                \
    case 2 * ONE_LEAF + 1:                    \
        call(__VA_ARGS__, ONE_LEAF, true);    \
        break;                                \
    case 2 * TWO_LEAVES:                      \
        call(__VA_ARGS__, TWO_LEAVES, false); \
        break;                                \
    default:                                  \
        call(__VA_ARGS__, TWO_LEAVES, true);  \
    }

/* One row */

typedef struct {
    Vector *slots;
    float *shifts; /* For each step, kept for the way up. */
} Scratch;

/* A split of two leaves has nothing to do on the way down, so it is taken on the way up alone. */
STEP void take_run(Sweep sweep, Scratch scratch, size_t begin, size_t end, bool down, Shape shape,
                   bool repeated)
{
    for (size_t s = begin; s < end && !(down && shape == TWO_LEAVES); s++) {
        const Step *step = &sweep.steps[s];
        Slots slots = {scratch.slots + s * sweep.rounds,
                       shape != TWO_LEAVES ? scratch.slots + step->left.step * sweep.rounds : NULL,
                       shape == NO_LEAF ? scratch.slots + step->right.step * sweep.rounds : NULL};
        Vector shift;
        if (down || shape == TWO_LEAVES)
            find_shifts(sweep, step, repeated, &shift);
        else
            shift = splat(scratch.shifts[s]);

        if (down) {
            scratch.shifts[s] = shift[0];
            descend(sweep, step, &shift, slots, shape, repeated);
        } else {
            ascend(sweep, step, &shift, slots, shape, repeated);
        }
    }
}

STEP void take_runs(Sweep sweep, size_t rounds, const Run *runs, size_t count, Scratch scratch)
{
    sweep.rounds = rounds;
    sweep.width = 1;
    size_t at = 0;
    for (size_t r = 0; r < count; at += runs[r++].size)
        BY_KIND(runs[r].kind, take_run, sweep, scratch, at, at + runs[r].size, true);
    for (size_t r = count; r-- > 0; at -= runs[r].size)
        BY_KIND(runs[r].kind, take_run, sweep, scratch, at - runs[r].size, at, false);
}

static TARGET void sweep_row(const Plan *plan, const TreeBatch *batch, Sweep sweep, Vector *slots)
{
    const Quadrature *rule = &plan->rules[batch->points];
    size_t rounds = (batch->points + LANES - 1) / LANES;
    Vector t[MAX_POINTS / LANES];
    memcpy(t, rule->points, sizeof t);
    sweep.t = t;
    for (size_t tree = 0; tree < batch->tree_count; tree++)
        memcpy(slots + batch->roots[tree] * rounds, rule->weights, rounds * sizeof(Vector));

    Scratch scratch = {slots, (float *)(slots + batch->step_count * rounds)};
    const Run *runs = plan->runs + batch->first_run;
    if (rounds == 1) /* The usual cases lose their loops. */
        take_runs(sweep, 1, runs, batch->run_count, scratch);
    else if (rounds == 2)
        take_runs(sweep, 2, runs, batch->run_count, scratch);
    else
        take_runs(sweep, rounds, runs, batch->run_count, scratch);
}

/* A block of rows */

static TARGET void visit(const Sweep *sweep, const Step *step, Vector *slot, Vector *spare);

STEP void visit_as(const Sweep *shared, const Step *step, Vector *slot, Vector *spare, Shape shape,
                   bool repeated)
{
    Sweep sweep = *shared;
    sweep.width = MAX_WIDTH;
    size_t size = sweep.rounds * MAX_WIDTH;
    Slots slots = {slot, spare, spare + size};
    Vector shifts[MAX_WIDTH];
    find_shifts(sweep, step, repeated, shifts);
    if (shape != TWO_LEAVES) {
        descend(sweep, step, shifts, slots, shape, repeated);
        spare += shape == NO_LEAF ? 2 * size : size;
        visit(shared, &sweep.steps[step->left.step], slots.left, spare);
    }
    if (shape == NO_LEAF)
        visit(shared, &sweep.steps[step->right.step], slots.right, spare);
    ascend(sweep, step, shifts, slots, shape, repeated);
}

static TARGET void visit(const Sweep *sweep, const Step *step, Vector *slot, Vector *spare)
{
    BY_KIND(step->kind, visit_as, sweep, step, slot, spare);
}

static TARGET void sweep_block(const Plan *plan, const TreeBatch *batch, Sweep sweep, Vector *slots)
{
    /* Depth first, the steps come in an order that the processor cannot foresee. */
    for (size_t s = 0; s < batch->step_count; s += 2)
        __builtin_prefetch(&sweep.steps[s], 0, 2);

    const Quadrature *rule = &plan->rules[batch->points];
    Vector t[MAX_POINTS];
    for (size_t q = 0; q < batch->points; q++)
        t[q] = splat(rule->points[q]);
    sweep.t = t;
    sweep.rounds = batch->points;

    size_t size = batch->points * MAX_WIDTH;
    for (size_t tree = 0; tree < batch->tree_count; tree++) {
        for (size_t i = 0; i < size; i++)
            slots[i] = splat(rule->weights[i / MAX_WIDTH]);
        visit(&sweep, &sweep.steps[batch->roots[tree]], slots, slots + size);
    }
}

/* Either */

/* Lane l holds row l, or else the last row. So with one row, all of the lanes add up to it. */
static TARGET void fill_keys(KeyVector *keys, size_t width, const float *rows, size_t count,
                             size_t columns)
{
    for (size_t c = 0; c < columns; c++) {
        uint32_t last = key_of(rows[(count - 1) * columns + c]);
        for (size_t v = 0; v < width; v++)
            keys[c * width + v] = last + (KeyVector){0};
        for (size_t r = 0; r + 1 < count; r++)
            keys[c * width + r / LANES][r % LANES] = key_of(rows[r * columns + c]);
    }
}

static TARGET void flush(Sweep sweep, size_t players, size_t count, double *contributions,
                         size_t stride)
{
    for (size_t p = 0; p < players; p++) {
        const Vector *sums = sweep.sums + p * sweep.width;
        if (count == 1)
            for (size_t lane = 0; lane < LANES; lane++)
                contributions[p] += sums[0][lane];
        else
            for (size_t r = 0; r < count; r++)
                contributions[r * stride + p] += sums[r / LANES][r % LANES];
    }
    memset(sweep.sums, 0, players * sweep.width * sizeof(Vector));
}

static TARGET void explain_together(const Plan *plan, const Output *output, const float *rows,
                                    size_t count, double *contributions, size_t stride)
{
    size_t width = count == 1 ? 1 : MAX_WIDTH;
    size_t slot_vectors = count == 1 ? plan->most_steps * (plan->most_points / LANES + 2)
                                     : (2 * MAX_TREE_DEPTH + 1) * plan->most_points * MAX_WIDTH;
    Vector *sums =
        g_aligned_alloc((plan->players + plan->columns) * width + slot_vectors, sizeof(Vector), 64);
    KeyVector *keys = (KeyVector *)(sums + plan->players * width);
    Vector *slots = (Vector *)(keys + plan->columns * width);
    memset(sums, 0, plan->players * width * sizeof(Vector));
    fill_keys(keys, width, rows, count, plan->columns);

    Sweep sweep = {.edges = plan->edges, .keys = keys, .sums = sums, .width = width};
    for (size_t g = 0, trees = 0; g < output->batch_count; g++) {
        const TreeBatch *batch = &plan->batches[output->first_batch + g];
        sweep.steps = plan->steps + batch->first_step;
        (count == 1 ? sweep_row : sweep_block)(plan, batch, sweep, slots);
        trees += batch->tree_count;
        if (trees >= FLUSH_TREES || g + 1 == output->batch_count) {
            flush(sweep, plan->players, count, contributions, stride);
            trees = 0;
        }
    }
    g_aligned_free(sums);
}

static void explain(const Plan *plan, const Output *output, const float *rows, size_t count,
                    double *contributions, size_t stride)
{
    for (size_t r = 0; r < count; r++)
        memset(contributions + r * stride, 0, plan->players * sizeof(double));
    size_t together = count < FEW_ROWS ? 1 : count;
    for (size_t r = 0; r < count; r += together)
        explain_together(plan, output, rows + r * plan->columns, together,
                         contributions + r * stride, stride);
}
