/* Exact path-dependent TreeSHAP (Lundberg and others, 2020), by quadrature.
 *
 * Let each player be present with probability (1 + x) / 2. A tree is then a soft tree, whose split
 * goes left with probability pi(x), and by Owen's formula (1972) a Shapley value is the integral,
 * from -1 to 1, of the derivative of the tree's mean by that player's x. That is a polynomial, so a
 * few points give it exactly, and two sweeps give every player's derivative at once:
 *
 *     down:  C_root = the point's weight    C_left = C pi           C_right = C - C_left
 *     up:    U_leaf = its value             D = U_left - U_right    U = U_right + pi D
 *
 *     pi = middle + slope y          the player gains slope * (the sum over points of y' C D)
 *
 * With w the left side's share of the cover, slope is (1 - w) / 2 if the row goes left and -w / 2
 * if not, and middle is w + slope. y is x, unless the player is repeated: it has split higher up.
 * Then, with z the share of the cover that those edges kept,
 *
 *     y = (1 + x - z (1 - x)) / n        y' = 4 z / n^2        n = 1 + x + z (1 - x)
 *
 * and slope is 0 for a row that left them. The cost is about five operations a split and point.
 *
 * A slot holds a step's C, until U takes its place. kernel_row.h takes the steps for one row, and
 * kernel_block.h for many. Define LANES and TARGET first. */
#pragma once

#include "base/simd.h"
#include "forest/plan.h"

typedef float Vector __attribute__((vector_size(4 * LANES)));
typedef int32_t KeyVector __attribute__((vector_size(4 * LANES)));
typedef int32_t Mask __attribute__((vector_size(4 * LANES)));

/* A sanitizer checks the same source in one copy of each step, which compiles many times sooner. */
#ifdef __SANITIZE_ADDRESS__
#define STEP static inline TARGET
#else
#define STEP static ALWAYS_INLINE TARGET
#endif
#define EACH_OF(i, count) _Pragma("GCC unroll 16") for (int i = 0; i < (count); i++)

STEP Vector splat(float value)
{
    return value - (Vector){0};
}

/** Takes so many vectors from the front of some scratch space. */
STEP void *take(Vector **spare, size_t count)
{
    *spare += count;
    return *spare - count;
}

STEP Vector where(Mask mask, Vector value)
{
    return (Vector)(mask & (Mask)value);
}

STEP Mask is_on(KeyVector keys, KeyRange range)
{
    return keys < range.end;
}

/* One instruction, where there is a blend. */
STEP Vector choose(Mask mask, Vector yes, Vector no)
{
    return (Vector)((mask & (Mask)yes) | (~mask & (Mask)no));
}

STEP Vector slope_of(Mask goes_left, Vector share)
{
    return choose(goes_left, 0.5F - 0.5F * share, -0.5F * share);
}

/** A split's pi. */
typedef struct {
    Vector middle, slope;
} Line;

STEP Vector line_at(Line pi, Vector y)
{
    return pi.middle + pi.slope * y;
}

/** A repeated player's y and y'. */
typedef struct {
    Vector y, derivative;
} Presence;

STEP Presence presence_at(Vector x, float z)
{
    Vector present = 1 + x, absent = z * (1 - x), inverse = 1 / (present + absent);
    return (Presence){(present - absent) * inverse, 4 * z * inverse * inverse};
}
