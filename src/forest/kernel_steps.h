/* Exact path-dependent TreeSHAP (Lundberg and others, 2020), by quadrature.
 *
 * Let each player be present with probability t. A tree is then a soft tree, whose split goes left
 * with probability pi(t), and by Owen's formula (1972) a Shapley value is the integral over t of
 * the derivative of the tree's mean. That is a polynomial, so a few points give it exactly, and two
 * sweeps give every player's derivative at once:
 *
 *     down:  C_root = the point's weight    C_left = C pi           C_right = C - C_left
 *     up:    U_leaf = its value             D = U_left - U_right    U = U_right + pi D
 *
 *     pi = w + shift p                       the player gains shift * (the sum over points of p' C
 * D)
 *
 * w is the left side's share of the cover, and shift is 1 - w if the row goes left and -w if not.
 * p is the chance that the player is present, which is t unless it has split higher up. Then, with
 * z the share of the cover that those edges kept,
 *
 *     p = t / (z (1 - t) + t)               p' = z / (z (1 - t) + t)^2
 *
 * and shift is 0 for a row that left them. The cost is about five operations a split and point.
 *
 * A lane of a vector is a pair of a row and a point, and nothing here knows which. A slot holds a
 * step's C, until U takes its place: [sweep->rounds][width] vectors, the same rows in each round.
 *
 * Define LANES and TARGET first. */
#pragma once

#include "base/simd.h"
#include "forest/plan.h"

typedef float Vector __attribute__((vector_size(4 * LANES)));
typedef uint32_t KeyVector __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

enum { MAX_WIDTH = 4 };

#define STEP static ALWAYS_INLINE TARGET
#define EACH(v, width) _Pragma("GCC unroll 4") for (size_t v = 0; v < (width); v++)

typedef struct {
    const Step *steps;
    const PathEdge *edges;
    const KeyVector *keys; /* [column][width] */
    Vector *sums;          /* [player][width] */
    const Vector *t;       /* For each round, its points. */
    size_t rounds, width;
} Sweep;

STEP Vector splat(float value)
{
    return value - (Vector){0};
}

STEP Vector where_on(Sweep sweep, const KeyRange *range, size_t v, Vector value)
{
    Mask on = (Mask)(sweep.keys[range->column * sweep.width + v] - range->start) < range->length;
    return (Vector)(on & (Mask)value);
}

STEP void find_shifts(Sweep sweep, const Step *step, bool repeated, Vector *shifts)
{
    EACH(v, sweep.width)
    shifts[v] = where_on(sweep, &step->range, v, splat(1)) - step->share;
    for (uint32_t p = repeated ? step->edge : 0; p; p = sweep.edges[p].earlier)
        EACH(v, sweep.width)
    shifts[v] = where_on(sweep, &sweep.edges[p].range, v, shifts[v]);
}

typedef struct {
    Vector p, slope;
} Presence;

STEP Presence presence(Sweep sweep, const Step *step, bool repeated, size_t round)
{
    Vector t = sweep.t[round];
    if (!repeated)
        return (Presence){t, splat(1)};
    float z = sweep.edges[step->edge].share;
    Vector inverse = 1 / (z + (1 - z) * t);
    return (Presence){t * inverse, z * inverse * inverse};
}

/** Where a step's own slot and those of its children lie. */
typedef struct {
    Vector *own, *left, *right;
} Slots;

STEP void descend(Sweep sweep, const Step *step, const Vector *shifts, Slots slots, Shape shape,
                  bool repeated)
{
    Vector w = splat(step->share);
    for (size_t round = 0; round < sweep.rounds; round++) {
        Vector p = presence(sweep, step, repeated, round).p;
        EACH(v, sweep.width)
        {
            size_t i = round * sweep.width + v;
            Vector c = slots.own[i], c_left = c * (w + shifts[v] * p);
            slots.left[i] = c_left;
            if (shape == NO_LEAF)
                slots.right[i] = c - c_left;
        }
    }
}

/* Beside a leaf, the values on the left are already less that leaf's, so they give D. */
STEP void ascend(Sweep sweep, const Step *step, const Vector *shifts, Slots slots, Shape shape,
                 bool repeated)
{
    Vector w = splat(step->share), left = splat(step->left.value), right = splat(step->right.value);
    Vector gains[MAX_WIDTH], *sums = sweep.sums + step->player * sweep.width;
    EACH(v, sweep.width)
    gains[v] = splat(-0.0F); /* Adding to this is no operation at all. */

    for (size_t round = 0; round < sweep.rounds; round++) {
        Presence now = presence(sweep, step, repeated, round);
        EACH(v, sweep.width)
        {
            size_t i = round * sweep.width + v;
            Vector c = now.slope * slots.own[i];
            if (shape == TWO_LEAVES) { /* The same, arranged so that most of it leaves the loops. */
                gains[v] += c;
                slots.own[i] = (right + w * left) + shifts[v] * left * now.p;
            } else {
                Vector u_right = shape == NO_LEAF ? slots.right[i] : right;
                Vector d = shape == NO_LEAF ? slots.left[i] - u_right : slots.left[i];
                gains[v] += c * d;
                slots.own[i] = u_right + (w + shifts[v] * now.p) * d;
            }
        }
    }
    EACH(v, sweep.width)
    sums[v] += (shape == TWO_LEAVES ? shifts[v] * left : shifts[v]) * gains[v];
}
