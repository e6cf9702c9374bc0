/* SHAP for a block of rows, which fill the lanes.
 *
 * A slot is then so large that only a few fit in the cache, so we go depth first, with two slots
 * for each level. The top of a tree is taken at the points, and each subtree that has a degree goes
 * to kernel_polynomials.h. Points are taken in pairs, x and -x, which halves the cost of passing
 * from the one form to the other. */
#pragma once

#include "forest/kernel_polynomials.h"

enum { USUAL_PAIRS = 4 }; /* What trees 13 to 16 deep need. The steps are compiled apart for it. */

/** At x, and at -x. */
typedef struct {
    Vector at[2];
} Pair;

/* A constant number of pairs is unrolled whole, which keeps the points in registers. */
#define EACH_PAIR(q, pairs)                                                                  \
    for (size_t run = __builtin_constant_p(pairs) ? (pairs) : 1, first = 0; first < (pairs); \
         first += run)                                                                       \
    _Pragma("GCC unroll 4") for (size_t q = first; q < first + run; q++)

/* Adding to -0 is no operation at all, which cannot be said of 0. */
STEP Powers no_moments(void)
{
    Powers m;
    EACH_POWER (k, MAX_DEGREE + 1)
        m.at[k] = splat(-0.0F);
    return m;
}

STEP void add_moments(Powers *m, Pair c, const Vector *powers, int degree)
{
    Vector parts[] = {c.at[0] + c.at[1], c.at[0] - c.at[1]}; /* Even and odd. */
    EACH_POWER (k, degree)
        m->at[k] += k ? parts[k % 2] * powers[k] : parts[0];
}

STEP Pair evaluate(Powers u, const Vector *powers, int degree)
{
    if (degree == 0)
        return (Pair){{u.at[0], u.at[0]}};
    Vector parts[] = {u.at[0], splat(-0.0F)};
    EACH_POWER (k, degree)
        parts[(k + 1) % 2] += u.at[k + 1] * powers[k + 1];
    return (Pair){{parts[0] + parts[1], parts[0] - parts[1]}};
}

/* A step with a degree, whose parent gave it points. */
STEP void visit_converted_as(const BlockSweep *restrict sweep, uint32_t s, Pair *slot,
                             Vector *spare, size_t pairs, int degree)
{
    if (degree == 0 || degree == NO_DEGREE)
        __builtin_unreachable();
    size_t width = sweep->width;
    for (size_t v = 0; v < width; v++) {
        Powers m = no_moments();
        EACH_PAIR (q, pairs)
            add_moments(&m, slot[v * pairs + q], sweep->powers[q], degree);
        store_powers(spare, v, degree, degree, m);
    }
    visit_powers(sweep, s, spare, spare + (degree + 1) * width);
    for (size_t v = 0; v < width; v++) {
        Powers u = load_powers(spare, v, degree, degree + 1);
        EACH_PAIR (q, pairs)
            slot[v * pairs + q] = evaluate(u, sweep->powers[q], degree);
    }
}

/** A step at the points. The left child's slot holds points too, and the right's holds powers if
 *  it has a degree. */
typedef struct {
    Split split;
    size_t pairs;
    Pair *own, *left;
    Vector *right;
    Vector *slopes;      /* [width] */
    Presence *presences; /* [pair][sign] */
} Visit;

/* Finds the slopes and presences of a repeated player. */
static TARGET void follow_edges(const BlockSweep *sweep, uint32_t s, Vector *slopes,
                                Presence *presences)
{
    Split split = split_at(sweep, s);
    size_t width = sweep->width;
    const PathEdge *edges = sweep->edges, *last = &edges[sweep->steps[s].edge];
    KeyRange range = last->range;
    const KeyVector *keys = sweep->keys + range.key * width;
    for (size_t v = 0; v < width; v++)
        slopes[v] = where(is_on(keys[v], range), line_of(split, v).slope);
    for (uint32_t e = last->earlier; e; e = edges[e].earlier) {
        range = edges[e].range;
        keys = sweep->keys + range.key * width;
        for (size_t v = 0; v < width; v++)
            slopes[v] = where(is_on(keys[v], range), slopes[v]);
    }
    for (size_t q = 0; q < sweep->pairs; q++) {
        presences[2 * q] = presence_at(sweep->powers[q][1], last->share);
        presences[2 * q + 1] = presence_at(-sweep->powers[q][1], last->share);
    }
}

STEP Pair line_at_pair(const BlockSweep *sweep, Visit visit, Line pi, size_t q, bool repeated)
{
    if (repeated)
        return (Pair){
            {line_at(pi, visit.presences[2 * q].y), line_at(pi, visit.presences[2 * q + 1].y)}};
    /* This spares a multiplier, and those are the busiest units. */
    Vector first = line_at(pi, sweep->powers[q][1]);
    return (Pair){{first, (pi.middle + pi.middle) - first}};
}

STEP void descend_block(const BlockSweep *restrict sweep, Visit visit, int right_degree,
                        bool repeated)
{
    for (size_t v = 0, width = sweep->width, pairs = visit.pairs; v < width; v++) {
        if (!repeated)
            visit.slopes[v] = line_of(visit.split, v).slope;
        Line line = {visit.split.share + visit.slopes[v], visit.slopes[v]};
        Powers m = no_moments();
        EACH_PAIR (q, pairs) {
            size_t i = v * pairs + q;
            Pair c = visit.own[i], pi = line_at_pair(sweep, visit, line, q, repeated), c_right;
            EACH_OF (sign, 2) {
                Vector c_left = c.at[sign] * pi.at[sign];
                visit.left[i].at[sign] = c_left;
                c_right.at[sign] = c.at[sign] - c_left;
                if (right_degree == NO_DEGREE)
                    visit.right[2 * i + sign] = c_right.at[sign];
            }
            if (right_degree != NO_DEGREE)
                add_moments(&m, c_right, sweep->powers[q], right_degree);
        }
        if (right_degree != NO_DEGREE)
            store_powers(visit.right, v, right_degree, right_degree, m);
    }
}

STEP void ascend_block(const BlockSweep *restrict sweep, Visit visit, bool two_leaves,
                       int right_degree, bool repeated)
{
    Split split = visit.split;
    Split right = right_degree == 1 ? split_at(sweep, split.right.step) : split;
    for (size_t v = 0, width = sweep->width, pairs = visit.pairs; v < width; v++) {
        Line line = {split.share + visit.slopes[v], visit.slopes[v]};
        Powers u = {0};
        if (right_degree != NO_DEGREE)
            u = child_powers(split.right, right, visit.right, v, visit.right[2 * v], right_degree);
        Vector gains = splat(-0.0F);
        EACH_PAIR (q, pairs) {
            size_t i = v * pairs + q;
            Pair u_right = right_degree == NO_DEGREE
                               ? (Pair){{visit.right[2 * i], visit.right[2 * i + 1]}}
                               : evaluate(u, sweep->powers[q], right_degree);
            Pair pi = line_at_pair(sweep, visit, line, q, repeated);
            EACH_OF (sign, 2) {
                Vector u_left = two_leaves ? splat(split.left.value) : visit.left[i].at[sign];
                Vector d = u_left - u_right.at[sign], c = visit.own[i].at[sign];
                gains += (repeated ? visit.presences[2 * q + sign].derivative * c : c) * d;
                visit.own[i].at[sign] = u_right.at[sign] + pi.at[sign] * d;
            }
        }
        split.sums[v] += line.slope * gains;
    }
}

static TARGET void visit_points(const BlockSweep *sweep, uint32_t s, Pair *slot, Vector *spare);

STEP void visit_points_as(const BlockSweep *sweep, uint32_t s, Pair *slot, Vector *spare,
                          size_t pairs, bool two_leaves, bool repeated, int right_degree)
{
    size_t width = sweep->width, points = 2 * pairs;
    Visit visit = {split_at(sweep, s), pairs, slot};
    visit.slopes = take(&spare, width);
    visit.presences = take(&spare, repeated ? 2 * points : 0);
    visit.left = take(&spare, points * width);
    visit.right = take(&spare, (right_degree == NO_DEGREE ? points : right_degree + 1U) * width);
    if (repeated)
        follow_edges(sweep, s, visit.slopes, visit.presences);
    if (!two_leaves) {
        fetch_children(sweep, visit.split, right_degree);
        descend_block(sweep, visit, right_degree, repeated);
        if (right_degree == NO_DEGREE)
            visit_points(sweep, visit.split.right.step, (Pair *)visit.right, spare);
        else if (right_degree > 1)
            visit_powers(sweep, visit.split.right.step, visit.right, spare);
        visit_points(sweep, visit.split.left.step, visit.left, spare);
    }
    ascend_block(sweep, visit, two_leaves, right_degree, repeated);
}

/* Compiles `call` for each degree, with that as a constant for its last argument. */
/* clang-format off */
#define BY_DEGREE(degree, call, ...)                \
    switch (degree) {                               \
    case 0: call(__VA_ARGS__, 0); break;            \
    case 1: call(__VA_ARGS__, 1); break;            \
    case 2: call(__VA_ARGS__, 2); break;            \
    case 3: call(__VA_ARGS__, 3); break;            \
    case 4: call(__VA_ARGS__, 4); break;            \
    case 5: call(__VA_ARGS__, 5); break;            \
    case 6: call(__VA_ARGS__, 6); break;            \
    default: call(__VA_ARGS__, NO_DEGREE);          \
    }
/* clang-format on */

STEP void visit_pairs(const BlockSweep *sweep, uint32_t s, Pair *slot, Vector *spare, size_t pairs)
{
    const Step *step = &sweep->steps[s];
    if (step->degree != NO_DEGREE) {
        BY_DEGREE(step->degree, visit_converted_as, sweep, s, slot, spare, pairs);
    } else if (!step->left_degree) {
        visit_points_as(sweep, s, slot, spare, pairs, true, true, 0);
    } else if (step->edge) {
        BY_DEGREE(step->right_degree, visit_points_as, sweep, s, slot, spare, pairs, false, true);
    } else {
        BY_DEGREE(step->right_degree, visit_points_as, sweep, s, slot, spare, pairs, false, false);
    }
}

/** Turns the C in a step's slot into U. All after `spare` is free to use. */
static TARGET void visit_points(const BlockSweep *sweep, uint32_t s, Pair *slot, Vector *spare)
{
    if (sweep->pairs == USUAL_PAIRS)
        visit_pairs(sweep, s, slot, spare, USUAL_PAIRS);
    else
        visit_pairs(sweep, s, slot, spare, sweep->pairs);
}

/** How many vectors of scratch space sweep_block needs. */
static size_t block_scratch(const Plan *plan, size_t width)
{
    size_t slot = MAX(plan->most_points, MAX_DEGREE + 1) * width;
    return (MAX_TREE_DEPTH + 1) * (2 * slot + width + 2 * plan->most_points);
}

/** Adds a batch's gains to sums[player][width]. */
static TARGET void sweep_block(const Plan *plan, const TreeBatch *batch, const KeyVector *keys,
                               Vector *sums, size_t width, Vector *scratch)
{
    const Quadrature *rule = &plan->rules[batch->points];
    BlockSweep sweep = {plan->steps + batch->first_step,
                        plan->edges + batch->first_edge,
                        keys,
                        sums,
                        width,
                        batch->points / 2};
    for (size_t q = 0; q < sweep.pairs; q++)
        for (int k = 0; k <= MAX_DEGREE; k++)
            sweep.powers[q][k] = k ? sweep.powers[q][k - 1] * rule->points[q] : splat(1);

    /* The steps are read too slowly for the processor to see that they come in order. */
    for (size_t s = 0; s < batch->step_count; s += 2)
        __builtin_prefetch(&sweep.steps[s], 0, 2);

    for (size_t tree = 0; tree < batch->tree_count; tree++) {
        for (size_t v = 0; v < width; v++)
            for (size_t q = 0; q < batch->points; q++)
                scratch[v * batch->points + q] = splat(rule->weights[q / 2]);
        visit_points(&sweep, batch->roots[tree], (Pair *)scratch, scratch + batch->points * width);
    }
}
