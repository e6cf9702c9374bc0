/* A block of rows goes through one tree after another, in whichever of two ways costs less, and the
 * last few rows go singly. All add the same leaves in the same order, so a row's margins do not
 * depend on its neighbours. */
#include "forest/trees.h"

#include "base/simd.h"

#include <math.h>

enum {
    BLOCK = 64,
    ABREAST = 8,
    NODES_PER_LEVEL = 24, /* Scanning this many costs as much as walking down a level. */
};

/* Without a branch. A row that has reached its leaf stays there. A complete one has no NaN. */
static ALWAYS_INLINE uint32_t step_down(const Node *nodes, uint32_t at, const float *row,
                                        bool complete)
{
    const Node *node = &nodes[at];
    float x = row[node->column];
    uint32_t past = x >= node->value, missing = !complete && x != x;
    uint32_t child = node->left + (past | (missing & (node->missing_goes_left ^ 1U)));
    return node->left ? child : at;
}

/* One row walks down several trees side by side, so that their loads overlap. */
static ALWAYS_INLINE void add_trees_abreast(const Forest *forest, const Tree *trees, size_t count,
                                            const float *row, bool complete, double *margins)
{
    uint32_t at[ABREAST] = {0}, depth = 0;
    for (size_t t = 0; t < count; t++)
        depth = MAX(depth, trees[t].depth);
    for (size_t level = 0; level < depth; level++)
#pragma GCC unroll 8
        for (size_t t = 0; t < count; t++)
            at[t] = step_down(forest->nodes + trees[t].first, at[t], row, complete);
    double first = margins[0]; /* Usually the only one, and far quicker in a register. */
#pragma GCC unroll 8
    for (size_t t = 0; t < count; t++) {
        float leaf = forest->nodes[trees[t].first + at[t]].value;
        if (trees[t].output)
            margins[trees[t].output] += leaf;
        else
            first += leaf;
    }
    margins[0] = first;
}

static void predict_row(const Forest *forest, const float *row, double *margins)
{
    memcpy(margins, forest->bases, forest->outputs * sizeof(double));
    bool complete = true;
    for (size_t c = 0; c < forest->columns; c++)
        complete &= !isnan(row[c]);
    size_t t = 0;
    for (; complete && t + ABREAST <= forest->tree_count; t += ABREAST)
        add_trees_abreast(forest, forest->trees + t, ABREAST, row, true, margins);
    for (; t < forest->tree_count; t++)
        add_trees_abreast(forest, forest->trees + t, 1, row, false, margins);
}

/* Likewise several rows down one tree. `count` is a multiple of ABREAST. */
static void walk(const Node *nodes, size_t depth, const float *rows, size_t count, size_t columns,
                 uint32_t *restrict at)
{
    for (size_t first = 0; first < count; first += ABREAST)
        for (size_t level = 0; level < depth; level++)
#pragma GCC unroll 8
            for (size_t r = first; r < first + ABREAST; r++)
                at[r] = step_down(nodes, at[r], rows + r * columns, false);
}

static ALWAYS_INLINE void scan_split(Node split, uint32_t n, bool missing_goes_left, const float *x,
                                     uint32_t *at)
{
#pragma GCC unroll 8
    for (size_t r = 0; r < BLOCK; r++) {
        uint32_t left = missing_goes_left ? !(x[r] >= split.value) : x[r] < split.value;
        uint32_t here = -(uint32_t)(at[r] == n);
        at[r] = ((split.left + 1 - left) & here) | (at[r] & ~here);
    }
}

/* In a small tree every split looks at every row, which vectors do quickly, and passes on those
 * that are at it. by_column is [columns][BLOCK]. */
static ALWAYS_INLINE void scan(const Node *nodes, uint32_t size, const float *by_column,
                               uint32_t *restrict at)
{
    for (uint32_t n = 0; n < size; n++) {
        Node node = nodes[n];
        const float *x = by_column + node.column * BLOCK;
        if (node.left && node.missing_goes_left)
            scan_split(node, n, true, x, at);
        else if (node.left)
            scan_split(node, n, false, x, at);
    }
}

typedef void Scan(const Node *nodes, uint32_t size, const float *by_column, uint32_t *restrict at);

static void scan_portable(const Node *nodes, uint32_t size, const float *by_column,
                          uint32_t *restrict at)
{
    scan(nodes, size, by_column, at);
}

TARGET_AVX2 static void scan_avx2(const Node *nodes, uint32_t size, const float *by_column,
                                  uint32_t *restrict at)
{
    scan(nodes, size, by_column, at);
}

/* by_column is NULL where no tree is to be scanned. */
static void predict_block(const Forest *forest, const float *rows, size_t count, float *by_column,
                          double *margins)
{
    Scan *scan_tree = simd_best() == SIMD_PORTABLE ? scan_portable : scan_avx2;
    size_t columns = forest->columns, outputs = forest->outputs;
    for (size_t r = 0; r < count; r++) {
        memcpy(margins + r * outputs, forest->bases, outputs * sizeof(double));
        for (size_t c = 0; by_column && c < columns; c++)
            by_column[c * BLOCK + r] = rows[r * columns + c];
    }

    for (size_t t = 0; t < forest->tree_count; t++) {
        const Tree *tree = &forest->trees[t];
        const Node *nodes = forest->nodes + tree->first;
        uint32_t at[BLOCK] = {0};
        if (by_column && tree->size <= NODES_PER_LEVEL * tree->depth)
            scan_tree(nodes, tree->size, by_column, at);
        else
            walk(nodes, tree->depth, rows, count, columns, at);
        double *sums = margins + tree->output;
#pragma GCC unroll 4
        for (size_t r = 0; r < count; r++)
            sums[r * outputs] += nodes[at[r]].value;
    }
}

void forest_predict(const Forest *forest, const float *rows, size_t count, double *margins)
{
    bool worth_turning = count >= BLOCK / 2 && forest->node_count > forest->columns;
    g_autofree float *by_column =
        worth_turning ? g_try_new0(float, (forest->columns * BLOCK)) : NULL;
    size_t in_blocks = count - count % ABREAST;
    for (size_t r = 0; r < in_blocks; r += BLOCK)
        predict_block(forest, rows + r * forest->columns, MIN(BLOCK, in_blocks - r), by_column,
                      margins + r * forest->outputs);
    for (size_t r = in_blocks; r < count; r++)
        predict_row(forest, rows + r * forest->columns, margins + r * forest->outputs);
}
