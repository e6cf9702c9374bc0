/* A forest laid out for the SHAP kernel, with all that does not depend on the row worked out. */
#pragma once

#include "base/limits.h"
#include "forest/forest.h"

#include <math.h>

enum {
    MAX_POINTS = MAX_TREE_DEPTH / 2,
    BATCH_TREES = 32,
};

/** A value has a key in each of four orders: the floats rising or falling, with missing at either
 *  end. So either side of a split, with or without the missing, takes one comparison. */
enum { FALLING = 1, MISSING_HIGH = 2, ORDERS = 4 };

static inline int32_t key_of(float value, uint32_t order)
{
    union {
        float real;
        int32_t bits;
    } number = {value + 0.0F}; /* Turns -0 into 0. */
    int32_t missing = order & MISSING_HIGH ? INT32_MAX : INT32_MIN;
    int32_t key = isnan(value) ? missing : number.bits < 0 ? number.bits ^ INT32_MAX : number.bits;
    return order & FALLING ? ~key : key;
}

/** A row is on it if one of its keys is less than `end`. */
typedef struct {
    uint32_t key; /* column * ORDERS + order */
    int32_t end;
} KeyRange;

static inline KeyRange other_side(KeyRange range)
{
    return (KeyRange){range.key ^ FALLING, -range.end};
}

/** An edge above a split, whose own split has the same player. A batch numbers its edges from 1,
 *  and 0 is none. */
typedef struct {
    KeyRange range;
    float share;      /* z: its share of the cover, times that of the earlier ones. */
    uint32_t earlier; /* The next such edge toward the root. */
} PathEdge;

/** A subtree's degree is its number of levels, and a leaf's is 0. It has none if that is too many,
 *  or if any split in it has a repeated player. */
enum { MAX_DEGREE = 6, NO_DEGREE, DEGREES };

typedef union {
    uint32_t step; /* Counted from the start of the batch. */
    float value;
} Child;

/** A split, whose child of greater degree is on the left. */
typedef struct {
    KeyRange range; /* What goes left. */
    float share;    /* w: the left side's share of the cover. */
    Child children[2];
    uint32_t player : 23;
    uint32_t degree : 3, left_degree : 3, right_degree : 3;
    uint32_t edge; /* 0 unless the player is repeated. */
} Step;

static inline uint32_t child_degree(const Step *step, int side)
{
    return side ? step->right_degree : step->left_degree;
}

/** A few trees of one output, with their steps depth first. */
typedef struct {
    size_t first_step, step_count;
    size_t first_edge, edge_count; /* With room for edge 0. */
    size_t points;                 /* An even number that makes the integral exact. */
    size_t tree_count;
    uint32_t roots[BATCH_TREES];
    struct Schedule *schedule; /* The same steps, in the order for one row: see schedule.h. */
} TreeBatch;

/** Gauss-Legendre on [-1, 1]. Points that fill up a vector weigh nothing. */
typedef struct {
    float points[MAX_POINTS], weights[MAX_POINTS];
} Quadrature;

typedef struct {
    size_t first_batch, batch_count;
    double bias;
} Output;

typedef struct {
    size_t columns, players, output_count, batch_count;
    size_t most_steps, most_edges, most_points; /* Of any batch. */
    Output *outputs;
    TreeBatch *batches;
    Step *steps;
    PathEdge *edges;
    Quadrature rules[MAX_POINTS + 1]; /* By their number of points. */
} Plan;

/** `player_of` is as for shap_new. */
Plan *plan_new(const Forest *forest, const uint32_t *player_of, size_t players, fire_error **err);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)
