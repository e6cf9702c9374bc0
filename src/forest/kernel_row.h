/* SHAP for one row, whose points fill the lanes.
 *
 * A step is then so short that a wrong guess at a branch would cost more, so we take the steps in
 * the runs of schedule.h. All that depends on the row is found first, in loops of its own. Then we
 * go down the upper steps, through each small subtree in registers, and back up.
 *
 * Here pi is taken as w + slope (1 + y), so a presence holds 1 + y. */
#pragma once

#include "forest/kernel_steps.h"
#include "forest/schedule.h"

typedef struct {
    const RowStep *steps;
    Vector *sums;        /* [player] */
    Vector *slots;       /* [slot][round] */
    Presence *presences; /* [edge][round] */
    float *slopes;       /* [step] */
    size_t rounds;       /* How many vectors the points fill. */
    const char **ahead;  /* How far the next batch's schedule has been prefetched. */
} RowSweep;

/* A large forest comes from main memory, so each turn of a loop fetches about a step of the next
 * batch. */
STEP void fetch_ahead(RowSweep sweep)
{
    __builtin_prefetch(*sweep.ahead += sizeof(Step), 0, 2);
}

STEP KeyVector load_lanes(const void *first)
{
    KeyVector lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

/* Here a step fills each lane. */
STEP void find_slopes(RowSweep sweep, const Conditions *conditions, size_t count,
                      const uint32_t *keys)
{
    for (size_t s = 0; s < count; s += LANES) {
        const Conditions *block = &conditions[s / CONDITION_LANES];
        size_t first = s % CONDITION_LANES;
        KeyVector seen = {0};
        EACH_OF (lane, LANES)
            seen[lane] = keys[block->columns[first + lane]];
        Mask on = (Mask)(seen - load_lanes(block->starts + first)) <
                  (Mask)load_lanes(block->lengths + first);
        *(Vector *)(sweep.slopes + s) = slope_of(on, (Vector)load_lanes(block->shares + first));
    }
}

/* Where the row has left a player's edges, the player is as good as absent: 1 + y is 0. */
STEP void find_presences(RowSweep sweep, const PathEdge *edges, size_t count, const uint32_t *keys,
                         const float *points)
{
    for (size_t round = 0; round < sweep.rounds; round++) {
        Vector x = (Vector)load_lanes(points + round * LANES);
        Presence *presences = sweep.presences + round;
        presences[0] = (Presence){1 + x, splat(1)};
        for (size_t e = 1; e < count; e++) {
            PathEdge edge = edges[e];
            Mask live = is_on(keys[edge.range.column] + (KeyVector){0}, edge.range) &
                        (presences[edge.earlier * sweep.rounds].y > 0);
            Presence presence = presence_at(x, edge.share);
            presences[e * sweep.rounds] =
                (Presence){where(live, 1 + presence.y), where(live, presence.derivative)};
        }
    }
}

STEP Vector pi_of(RowSweep sweep, size_t s, Vector y)
{
    return sweep.steps[s].share + sweep.slopes[s] * y;
}

STEP void descend_row(RowSweep sweep, size_t s)
{
    RowStep step = sweep.steps[s];
    fetch_ahead(sweep);
    for (size_t round = 0, rounds = sweep.rounds; round < rounds; round++) {
        Vector c = sweep.slots[step.slot * rounds + round];
        Vector *left = &sweep.slots[(BATCH_TREES + 2 * s) * rounds + round];
        Vector c_left = c * pi_of(sweep, s, sweep.presences[step.edge * rounds + round].y);
        left[0] = c_left;
        left[rounds] = c - c_left;
    }
}

STEP void ascend_row(RowSweep sweep, size_t s)
{
    RowStep step = sweep.steps[s];
    fetch_ahead(sweep);
    float slope = sweep.slopes[s];
    for (size_t round = 0, rounds = sweep.rounds; round < rounds; round++) {
        Vector *own = &sweep.slots[step.slot * rounds + round];
        Vector *left = &sweep.slots[(BATCH_TREES + 2 * s) * rounds + round];
        Vector u_right = left[rounds], d = left[0] - u_right, c = *own;
        Presence presence = sweep.presences[step.edge * rounds + round];
        *own = u_right + pi_of(sweep, s, presence.y) * d;
        sweep.sums[step.player] += slope * presence.derivative * c * d;
    }
}

STEP bool holds_split(unsigned shape, int place)
{
    return shape >> place & 1;
}

/* Returns its U. With a constant shape, only the arithmetic is left of these loops. */
STEP Vector take_subtree(RowSweep sweep, size_t first, unsigned shape, Vector c_root, Vector y)
{
    Vector c[2 * SMALL_PLACES + 1] = {c_root}, u[2 * SMALL_PLACES + 1], pi[SMALL_PLACES];
    size_t s = first;
    EACH_OF (p, SMALL_PLACES)
        if (holds_split(shape, p)) {
            pi[p] = pi_of(sweep, s++, y);
            c[2 * p + 1] = c[p] * pi[p];
            c[2 * p + 2] = c[p] - c[2 * p + 1];
        }
    EACH_OF (back, SMALL_PLACES)
        if (holds_split(shape, SMALL_PLACES - 1 - back)) {
            int p = SMALL_PLACES - 1 - back, left = 2 * p + 1, right = 2 * p + 2;
            RowStep step = sweep.steps[--s];
            Vector slope = splat(sweep.slopes[s]);
            if (holds_split(shape, left)) {
                Vector u_right = holds_split(shape, right) ? u[right] : splat(step.right);
                Vector d = u[left] - u_right;
                u[p] = u_right + pi[p] * d;
                sweep.sums[step.player] += slope * c[p] * d;
            } else {
                u[p] = step.mean + slope * step.difference * y;
                sweep.sums[step.player] += slope * step.difference * c[p];
            }
        }
    return u[0];
}

STEP void take_subtrees(RowSweep sweep, size_t first, size_t count, unsigned shape)
{
    size_t size = __builtin_popcount(shape);
    for (size_t round = 0; round < sweep.rounds; round++) {
        Vector y = sweep.presences[round].y;
        for (size_t s = first; s < first + count * size; s += size) {
            fetch_ahead(sweep);
            Vector *slot = &sweep.slots[sweep.steps[s].slot * sweep.rounds + round];
            *slot = take_subtree(sweep, s, shape, *slot, y);
        }
    }
}

STEP void take_runs(RowSweep sweep, const Schedule *schedule)
{
    size_t first = schedule->upper_count;
    for (const Run *run = schedule->runs; run < schedule->runs + schedule->run_count; run++) {
        /* clang-format off */
#define SHAPE(shape) case shape: take_subtrees(sweep, first, run->size, shape); break;
        switch (run->shape) { /* In octal. */
        SHAPE(01)
        SHAPE(03) SHAPE(07)
        SHAPE(013) SHAPE(017) SHAPE(033) SHAPE(037) SHAPE(057) SHAPE(077) SHAPE(0157) SHAPE(0177)
        default: g_assert_not_reached();
        }
#undef SHAPE
        /* clang-format on */
        first += run->size * __builtin_popcount(run->shape);
    }
}

STEP void take_steps(RowSweep sweep, size_t rounds, const Schedule *schedule)
{
    sweep.rounds = rounds;
    for (size_t s = 0, count = schedule->upper_count; s < count; s++)
        descend_row(sweep, s);
    take_runs(sweep, schedule);
    const Leaf *end = schedule->leaves + schedule->leaf_count;
    for (const Leaf *leaf = schedule->leaves; leaf < end; leaf++)
        for (size_t round = 0; round < rounds; round++)
            sweep.slots[leaf->slot * rounds + round] = splat(leaf->value);
    for (size_t s = schedule->upper_count; s-- > 0;)
        ascend_row(sweep, s);
}

/** How many vectors of scratch space sweep_row needs. */
static size_t row_scratch(const Plan *plan)
{
    size_t rounds = (plan->most_points + LANES - 1) / LANES;
    return (BATCH_TREES + 2 * plan->most_steps + 2 * plan->most_edges) * rounds +
           plan->most_steps / LANES + 1;
}

/** Adds a batch's gains to sums[player], all of whose lanes are the row's. */
static TARGET void sweep_row(const Plan *plan, const TreeBatch *batch, const uint32_t *keys,
                             Vector *sums, Vector *scratch)
{
    const Schedule *schedule = batch->schedule;
    const Quadrature *rule = &plan->rules[batch->points];
    size_t rounds = (batch->points + LANES - 1) / LANES;
    bool last = batch + 1 == plan->batches + plan->batch_count;
    const char *ahead = (const char *)(last ? schedule : batch[1].schedule);
    RowSweep sweep = {schedule->steps, sums, .rounds = rounds, .ahead = &ahead};
    sweep.slopes = take(&scratch, batch->step_count / LANES + 1);
    sweep.presences = take(&scratch, 2 * batch->edge_count * rounds);
    sweep.slots = scratch;

    find_slopes(sweep, schedule->conditions, batch->step_count, keys);
    find_presences(sweep, plan->edges + batch->first_edge, batch->edge_count, keys, rule->points);
    for (size_t round = 0; round < rounds; round++)
        for (size_t tree = 0; tree < batch->tree_count; tree++)
            sweep.slots[tree * rounds + round] = (Vector)load_lanes(rule->weights + round * LANES);
    if (rounds == 1) /* The usual cases lose their loops. */
        take_steps(sweep, 1, schedule);
    else if (rounds == 2)
        take_steps(sweep, 2, schedule);
    else
        take_steps(sweep, rounds, schedule);
}
