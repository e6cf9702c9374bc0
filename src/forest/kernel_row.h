/* SHAP for one row, whose points fill the lanes.
 *
 * A step is then so short that a wrong guess at a branch would cost more, so we take the steps in
 * the runs of schedule.h. All that depends on the row is found first, in loops of its own. Then we
 * go down the upper steps, through each small subtree in registers, and back up, once for each
 * vector of points.
 *
 * Here pi is taken as w + slope (1 + y), so a presence holds 1 + y. */
#pragma once

#include "forest/kernel_steps.h"
#include "forest/schedule.h"

typedef struct {
    const RowStep *steps;
    const uint32_t *edges; /* [step] */
    Vector *sums;          /* [player] */
    Vector *slots;
    Presence *presences; /* [edge] */
    float *slopes;       /* [step] */
    const char **ahead;  /* How far the next batch's schedule has been prefetched. */
} RowSweep;

/* A large forest comes from main memory, so each turn of a loop fetches some of the next batch:
 * about as much as a turn reads. */
enum { AHEAD_BYTES = 36 };

STEP void fetch_ahead(RowSweep sweep)
{
    __builtin_prefetch(*sweep.ahead += AHEAD_BYTES, 0, 2);
}

STEP KeyVector load_lanes(const void *first)
{
    KeyVector lanes;
    memcpy(&lanes, first, sizeof lanes);
    return lanes;
}

/* Here a step fills each lane. */
STEP void find_slopes(RowSweep sweep, const Conditions *conditions, size_t count,
                      const int32_t *keys)
{
    for (size_t s = 0; s < count; s += LANES) {
        const Conditions *block = &conditions[s / CONDITION_LANES];
        size_t first = s % CONDITION_LANES;
        KeyVector seen = {0};
        EACH_OF (lane, LANES)
            seen[lane] = keys[half_of(block->keys[first / 2 + lane / 2], lane % 2)];
        Mask on = seen < load_lanes(block->ends + first);
        *(Vector *)(sweep.slopes + s) = slope_of(on, (Vector)load_lanes(block->shares + first));
    }
}

/* Where the row has left a player's edges, the player is as good as absent: 1 + y is 0. */
STEP void find_presences(RowSweep sweep, const PathEdge *edges, size_t count, const int32_t *keys,
                         Vector x)
{
    Presence *presences = sweep.presences;
    presences[0] = (Presence){1 + x, splat(1)};
    for (size_t e = 1; e < count; e++) {
        PathEdge edge = edges[e];
        Mask live = is_on(keys[edge.range.key] + (KeyVector){0}, edge.range) &
                    (presences[edge.earlier].y > 0);
        Presence presence = presence_at(x, edge.share);
        presences[e] = (Presence){where(live, 1 + presence.y), where(live, presence.derivative)};
    }
}

STEP Vector *slot_of(RowSweep sweep, RowStep step)
{
    return &sweep.slots[half_of(step.slot_and_player, SLOT_HALF)];
}

STEP Vector *sum_of(RowSweep sweep, RowStep step)
{
    return &sweep.sums[half_of(step.slot_and_player, PLAYER_HALF)];
}

STEP Vector pi_of(RowSweep sweep, size_t s, Vector y)
{
    return sweep.steps[s].share + sweep.slopes[s] * y;
}

STEP void descend_row(RowSweep sweep, size_t s)
{
    fetch_ahead(sweep);
    Vector c = *slot_of(sweep, sweep.steps[s]), *children = &sweep.slots[BATCH_TREES + 2 * s];
    Vector c_left = c * pi_of(sweep, s, sweep.presences[sweep.edges[s]].y);
    children[0] = c_left;
    children[1] = c - c_left;
}

STEP void ascend_row(RowSweep sweep, size_t s)
{
    RowStep step = sweep.steps[s];
    fetch_ahead(sweep);
    Presence presence = sweep.presences[sweep.edges[s]];
    const Vector *children = &sweep.slots[BATCH_TREES + 2 * s];
    Vector u_right = children[1], d = children[0] - u_right;
    Vector *own = slot_of(sweep, step), gain = sweep.slopes[s] * presence.derivative * own[0];
    own[0] = u_right + pi_of(sweep, s, presence.y) * d;
    *sum_of(sweep, step) += gain * d;
}

STEP bool holds_split(unsigned shape, int place)
{
    return shape % UNREPEATED >> place & 1;
}

/* Returns its U. With a constant shape, only the arithmetic is left of these loops. */
STEP Vector take_subtree(RowSweep sweep, size_t first, unsigned shape, Vector c_root, Vector y)
{
    Vector c[2 * SMALL_PLACES + 1], u[2 * SMALL_PLACES + 1], pi[SMALL_PLACES];
    Presence presences[SMALL_PLACES];
    size_t s = first;
    c[0] = c_root;
    EACH_OF (p, SMALL_PLACES)
        if (holds_split(shape, p)) {
            presences[p] =
                shape & UNREPEATED ? (Presence){y, splat(1)} : sweep.presences[sweep.edges[s]];
            pi[p] = pi_of(sweep, s++, presences[p].y);
            c[2 * p + 1] = c[p] * pi[p];
            c[2 * p + 2] = c[p] - c[2 * p + 1];
        }
    EACH_OF (back, SMALL_PLACES)
        if (holds_split(shape, SMALL_PLACES - 1 - back)) {
            int p = SMALL_PLACES - 1 - back, left = 2 * p + 1, right = 2 * p + 2;
            RowStep step = sweep.steps[--s];
            Vector slope = splat(sweep.slopes[s]), weight = c[p] * presences[p].derivative;
            if (holds_split(shape, left)) {
                Vector u_right = holds_split(shape, right) ? u[right] : splat(step.right);
                Vector d = u[left] - u_right;
                u[p] = u_right + pi[p] * d;
                *sum_of(sweep, step) += slope * weight * d;
            } else {
                u[p] = step.mean + slope * step.difference * presences[p].y;
                *sum_of(sweep, step) += slope * step.difference * weight;
            }
        }
    return u[0];
}

STEP void take_subtrees(RowSweep sweep, size_t first, size_t count, unsigned shape)
{
    Vector y = sweep.presences[0].y;
    for (size_t s = first; s < first + count * splits_in(shape); s += splits_in(shape)) {
        fetch_ahead(sweep);
        Vector *slot = slot_of(sweep, sweep.steps[s]);
        *slot = take_subtree(sweep, s, shape, *slot, y);
    }
}

STEP void take_runs(RowSweep sweep, const Schedule *schedule)
{
    size_t first = schedule->upper_count;
    for (const Run *run = schedule->runs; run < schedule->runs + schedule->run_count; run++) {
        /* clang-format off */
#define CASE(shape) case shape: take_subtrees(sweep, first, run->size, shape); break;
#define SHAPE(places) CASE(places) CASE(UNREPEATED | (places))
        switch (run->shape) { /* In octal. */
        SHAPE(01)
        SHAPE(03) SHAPE(07)
        SHAPE(013) SHAPE(017) SHAPE(033) SHAPE(037) SHAPE(057) SHAPE(077) SHAPE(0157) SHAPE(0177)
        default: g_assert_not_reached();
        }
#undef SHAPE
#undef CASE
        /* clang-format on */
        first += run->size * splits_in(run->shape);
    }
}

STEP void take_steps(RowSweep sweep, const Schedule *schedule)
{
    for (size_t s = 0, count = schedule->upper_count; s < count; s++)
        descend_row(sweep, s);
    take_runs(sweep, schedule);
    const Leaf *end = schedule->leaves + schedule->leaf_count;
    for (const Leaf *leaf = schedule->leaves; leaf < end; leaf++)
        sweep.slots[leaf->slot] = splat(leaf->value);
    for (size_t s = schedule->upper_count; s-- > 0;)
        ascend_row(sweep, s);
}

/** How many vectors of scratch space sweep_row needs. */
static size_t row_scratch(const Plan *plan)
{
    return BATCH_TREES + 2 * plan->most_steps + 2 * plan->most_edges + plan->most_steps / LANES + 1;
}

/** Adds a batch's gains to sums[player], all of whose lanes are the row's. */
static TARGET void sweep_row(const Plan *plan, const TreeBatch *batch, const int32_t *keys,
                             Vector *sums, Vector *scratch)
{
    const Schedule *schedule = batch->schedule;
    const Quadrature *rule = &plan->rules[batch->points];
    bool last = batch + 1 == plan->batches + plan->batch_count;
    const char *ahead = (const char *)(last ? schedule : batch[1].schedule);
    RowSweep sweep = {schedule->steps, schedule->edges, sums, .ahead = &ahead};
    sweep.slopes = take(&scratch, batch->step_count / LANES + 1);
    sweep.presences = take(&scratch, 2 * batch->edge_count);
    sweep.slots = scratch;

    find_slopes(sweep, schedule->conditions, batch->step_count, keys);
    for (size_t q = 0; q < batch->points; q += LANES) {
        find_presences(sweep, plan->edges + batch->first_edge, batch->edge_count, keys,
                       (Vector)load_lanes(rule->points + q));
        for (size_t tree = 0; tree < batch->tree_count; tree++)
            sweep.slots[tree] = (Vector)load_lanes(rule->weights + q);
        take_steps(sweep, schedule);
    }
}
