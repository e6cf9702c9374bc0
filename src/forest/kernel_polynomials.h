/* SHAP for a block of rows, near the leaves, where most splits are.
 *
 * In a subtree of h levels with no repeated player, U is a polynomial of degree h. So we keep its
 * coefficients, in place of its value at each point. And C only ever meets polynomials of degree
 * h - 1, so we keep its first h moments, m[k] = the sum over points of C x^k. The steps become
 *
 *     down:  m_left[k] = middle m[k] + slope m[k + 1]       m_right[k] = m[k] - m_left[k]
 *     up:    U[k] = U_right[k] + middle D[k] + slope D[k - 1]
 *
 * and the player gains slope * (m . D). That is five operations a level, where h is 2 or 3 on
 * average. Since |middle| + |slope| <= 1, no path makes a rounding error grow. */
#pragma once

#include "forest/kernel_steps.h"

/** The rows fill the lanes of `width` vectors. A slot has a stretch for each of those. */
typedef struct {
    const Step *steps;
    const PathEdge *edges;
    const KeyVector *keys; /* [key][width] */
    Vector *sums;          /* [player][width] */
    size_t width;
    size_t pairs;                                  /* Of points, x and -x. */
    Vector powers[MAX_POINTS / 2][MAX_DEGREE + 1]; /* Of each pair's x. */
} BlockSweep;

/** What a step's loops need, read once. */
typedef struct {
    KeyRange range;
    float share;
    Child left, right;
    const KeyVector *keys;
    Vector *sums;
} Split;

STEP Split split_at(const BlockSweep *sweep, uint32_t s)
{
    const Step *step = &sweep->steps[s];
    return (Split){step->range,
                   step->share,
                   step->children[0],
                   step->children[1],
                   sweep->keys + step->range.key * sweep->width,
                   sweep->sums + step->player * sweep->width};
}

/* The loops between two visits push the steps out of the nearest cache. */
STEP void fetch_children(const BlockSweep *sweep, Split split, int right_degree)
{
    __builtin_prefetch(&sweep->steps[split.left.step]);
    if (right_degree)
        __builtin_prefetch(&sweep->steps[split.right.step]);
}

STEP Line line_of(Split split, size_t v)
{
    Vector slope = slope_of(is_on(split.keys[v], split.range), splat(split.share));
    return (Line){split.share + slope, slope};
}

/** Coefficients or moments. Degrees are constants wherever these are used, so they stay in
 *  registers. */
typedef struct {
    Vector at[MAX_DEGREE + 1];
} Powers;

/* The fixed bound lets Clang unroll it before it knows the count. */
#define EACH_POWER(k, count) \
    _Pragma("GCC unroll 8") for (int k = 0; k <= MAX_DEGREE; k++) if (k < (count))

/* In a slot, each vector of rows has room for degree + 1 of them. */
STEP Powers load_powers(const Vector *slot, size_t v, int degree, int count)
{
    Powers powers = {0};
    EACH_POWER (k, count)
        powers.at[k] = slot[v * (degree + 1) + k];
    return powers;
}

STEP void store_powers(Vector *slot, size_t v, int degree, int count, Powers powers)
{
    EACH_POWER (k, count)
        slot[v * (degree + 1) + k] = powers.at[k];
}

STEP Vector left_moment(Line pi, Powers m, int k)
{
    return pi.middle * m.at[k] + pi.slope * m.at[k + 1];
}

/* The way up for a split of two leaves, arranged so that most of it leaves the loop. */
STEP Powers ascend_leaves(Split split, size_t v, Vector moment)
{
    float d = split.left.value - split.right.value;
    Vector slope =
        where(is_on(split.keys[v], split.range), splat(0.5F * d)) - 0.5F * split.share * d;
    split.sums[v] += slope * moment;
    return (Powers){{split.right.value + split.share * d + slope, slope}};
}

STEP Powers ascend_powers(Line pi, Powers m, Powers left, Powers right, Vector *sum, int degree,
                          int right_degree)
{
    Powers u = {0};
    Vector gains = *sum, carried = splat(-0.0F); /* Adding to this is no operation at all. */
    EACH_POWER (k, degree) {
        Vector d = k <= right_degree ? left.at[k] - right.at[k] : left.at[k];
        u.at[k] = pi.middle * d + (k <= right_degree ? right.at[k] + carried : carried);
        carried = pi.slope * d;
        gains += m.at[k] * carried;
    }
    u.at[degree] = carried;
    *sum = gains;
    return u;
}

static TARGET void visit_powers(const BlockSweep *sweep, uint32_t s, Vector *slot, Vector *spare);

/* The way down. A child of degree 1 needs no visit: its parent takes it on the way up. */
STEP void visit_children(const BlockSweep *sweep, Split split, const Vector *slot, Vector *left,
                         Vector *right, int degree, int right_degree)
{
    for (size_t v = 0, width = sweep->width; v < width; v++) {
        Line pi = line_of(split, v);
        Powers m = load_powers(slot, v, degree, degree), m_left = {0}, m_right = {0};
        EACH_POWER (k, degree - 1) {
            m_left.at[k] = left_moment(pi, m, k);
            m_right.at[k] = m.at[k] - m_left.at[k];
        }
        store_powers(left, v, degree - 1, degree - 1, m_left);
        if (right_degree > 1)
            store_powers(right, v, right_degree, right_degree, m_right);
    }
    Vector *spare = right + (right_degree > 1 ? (right_degree + 1) * sweep->width : 0);
    visit_powers(sweep, split.left.step, left, spare);
    if (right_degree > 1)
        visit_powers(sweep, split.right.step, right, spare);
}

/* A child's U. Each degree uses its own few of the arguments. */
STEP Powers child_powers(Child child, Split split, const Vector *slot, size_t v, Vector moment,
                         int degree)
{
    return degree == 0   ? (Powers){{splat(child.value)}}
           : degree == 1 ? ascend_leaves(split, v, moment)
                         : load_powers(slot, v, degree, degree + 1);
}

STEP void visit_powers_as(const BlockSweep *sweep, uint32_t s, Vector *slot, Vector *spare,
                          int degree, int right_degree)
{
    size_t width = sweep->width;
    Split split = split_at(sweep, s);
    if (degree == 1) {
        for (size_t v = 0; v < width; v++)
            store_powers(slot, v, 1, 2, ascend_leaves(split, v, slot[2 * v]));
        return;
    }

    Vector *left_slot = spare, *right_slot = spare + degree * width;
    fetch_children(sweep, split, right_degree);
    if (degree > 2)
        visit_children(sweep, split, slot, left_slot, right_slot, degree, right_degree);
    Split left = split_at(sweep, split.left.step);
    Split right = right_degree ? split_at(sweep, split.right.step) : left;
    for (size_t v = 0; v < width; v++) {
        Line pi = line_of(split, v);
        Powers m = load_powers(slot, v, degree, degree);
        Vector m_left = left_moment(pi, m, 0);
        Powers u_left = child_powers(split.left, left, left_slot, v, m_left, degree - 1);
        Powers u_right =
            child_powers(split.right, right, right_slot, v, m.at[0] - m_left, right_degree);
        store_powers(slot, v, degree, degree + 1,
                     ascend_powers(pi, m, u_left, u_right, &split.sums[v], degree, right_degree));
    }
}

/** Turns the moments in a step's slot into coefficients. All after `spare` is free to use. */
static TARGET void visit_powers(const BlockSweep *sweep, uint32_t s, Vector *slot, Vector *spare)
{
    /* clang-format off */
#define FORM(degree, right_degree)            \
    case (degree) * DEGREES + (right_degree): \
        visit_powers_as(sweep, s, slot, spare, degree, right_degree); break;
    switch (sweep->steps[s].degree * DEGREES + sweep->steps[s].right_degree) {
    FORM(1, 0)
    FORM(2, 0) FORM(2, 1)
    FORM(3, 0) FORM(3, 1) FORM(3, 2)
    FORM(4, 0) FORM(4, 1) FORM(4, 2) FORM(4, 3)
    FORM(5, 0) FORM(5, 1) FORM(5, 2) FORM(5, 3) FORM(5, 4)
    FORM(6, 0) FORM(6, 1) FORM(6, 2) FORM(6, 3) FORM(6, 4) FORM(6, 5)
    default: g_assert_not_reached();
    }
#undef FORM
    /* clang-format on */
}
