/* A counting sort, with a bucket for each depth and then each shape. One walk counts, and a second
 * places. */
#include "forest/schedule.h"

#include "base/memory.h"

enum { BUCKETS = MAX_TREE_DEPTH + SHAPES };

typedef struct {
    const Step *steps;
    uint32_t
        places[BUCKETS]; /* First how many steps each bucket has, and then where its next goes. */
    size_t leaf_count;
    Schedule *schedule;
} Sorter;

typedef struct {
    size_t shape, count;
    Step steps[SMALL_PLACES];
} SmallSubtree;

/* How many levels are under one side of a step, if that is no more than `most`. */
static uint32_t levels_below(const Sorter *sorter, const Step *step, int side, uint32_t most)
{
    if (child_degree(step, side) != NO_DEGREE || most == 0)
        return child_degree(step, side);
    const Step *child = &sorter->steps[step->children[side].step];
    uint32_t left = levels_below(sorter, child, 0, most - 1);
    uint32_t right = levels_below(sorter, child, 1, most - 1);
    return 1 + MAX(left, right);
}

static bool is_small(const Sorter *sorter, const Step *step)
{
    return levels_below(sorter, step, 0, SMALL_LEVELS - 1) < SMALL_LEVELS &&
           levels_below(sorter, step, 1, SMALL_LEVELS - 1) < SMALL_LEVELS;
}

/* The plan goes by degree, which puts a repeated player on the left however low it stands. */
static Step taller_on_left(const Sorter *sorter, const Step *step)
{
    if (levels_below(sorter, step, 0, SMALL_LEVELS) >= levels_below(sorter, step, 1, SMALL_LEVELS))
        return *step;
    Step turned = *step;
    turned.range = other_side(step->range);
    turned.share = 1 - step->share;
    turned.children[0] = step->children[1];
    turned.children[1] = step->children[0];
    turned.left_degree = step->right_degree;
    turned.right_degree = step->left_degree;
    return turned;
}

static SmallSubtree small_subtree_at(const Sorter *sorter, const Step *root)
{
    SmallSubtree subtree = {
        root->degree == NO_DEGREE ? 1 : UNREPEATED | 1, 1, {taller_on_left(sorter, root)}};
    size_t places[SMALL_PLACES] = {0};
    for (size_t s = 0; s < subtree.count; s++)
        for (int side = 0; side < 2 && child_degree(&subtree.steps[s], side); side++) {
            const Step *child = &sorter->steps[subtree.steps[s].children[side].step];
            places[subtree.count] = 2 * places[s] + 1 + side;
            subtree.shape |= 1U << places[subtree.count];
            subtree.steps[subtree.count++] = taller_on_left(sorter, child);
        }
    return subtree;
}

static void count_from(Sorter *sorter, const Step *step, size_t depth)
{
    if (is_small(sorter, step)) {
        SmallSubtree subtree = small_subtree_at(sorter, step);
        sorter->places[MAX_TREE_DEPTH + subtree.shape] += subtree.count;
        return;
    }
    sorter->places[depth]++;
    for (int side = 0; side < 2; side++)
        if (child_degree(step, side))
            count_from(sorter, &sorter->steps[step->children[side].step], depth + 1);
        else
            sorter->leaf_count++;
}

static void start_buckets(Sorter *sorter)
{
    Schedule *schedule = sorter->schedule;
    for (uint32_t bucket = 0, placed = 0; bucket < BUCKETS; bucket++) {
        uint32_t size = sorter->places[bucket], shape = bucket - MAX_TREE_DEPTH;
        if (bucket < MAX_TREE_DEPTH)
            schedule->upper_count += size;
        else if (size)
            schedule->runs[schedule->run_count++] = (Run){shape, size / splits_in(shape)};
        sorter->places[bucket] = placed;
        placed += size;
    }
}

static RowStep row_step_of(const Step *step, uint32_t slot)
{
    return (RowStep){in_half(slot, SLOT_HALF) | in_half(step->player, PLAYER_HALF),
                     .share = step->share, .right = step->children[1].value};
}

/* Returns its place. */
static uint32_t put_step(Sorter *sorter, const Step *step, size_t bucket, RowStep row_step)
{
    uint32_t place = sorter->places[bucket]++, lane = place % CONDITION_LANES;
    sorter->schedule->steps[place] = row_step;
    sorter->schedule->edges[place] = step->edge;
    Conditions *conditions = &sorter->schedule->conditions[place / CONDITION_LANES];
    conditions->keys[lane / 2] |= in_half(step->range.key, lane % 2);
    conditions->ends[lane] = step->range.end;
    conditions->shares[lane] = step->share;
    return place;
}

static void place_small_subtree(Sorter *sorter, const Step *root, uint32_t slot)
{
    SmallSubtree subtree = small_subtree_at(sorter, root);
    for (size_t s = 0; s < subtree.count; s++) {
        const Step *step = &subtree.steps[s];
        float left = step->children[0].value, right = step->children[1].value;
        RowStep row_step = row_step_of(step, slot);
        if (!step->left_degree) {
            row_step.difference = left - right;
            row_step.mean = right + step->share * row_step.difference;
        }
        put_step(sorter, step, MAX_TREE_DEPTH + subtree.shape, row_step);
    }
}

static void place_from(Sorter *sorter, const Step *step, size_t depth, uint32_t slot)
{
    if (is_small(sorter, step)) {
        place_small_subtree(sorter, step, slot);
        return;
    }
    Schedule *schedule = sorter->schedule;
    uint32_t place = put_step(sorter, step, depth, row_step_of(step, slot));
    for (int side = 0; side < 2; side++) {
        uint32_t below = BATCH_TREES + 2 * place + side;
        if (child_degree(step, side))
            place_from(sorter, &sorter->steps[step->children[side].step], depth + 1, below);
        else
            schedule->leaves[schedule->leaf_count++] = (Leaf){below, step->children[side].value};
    }
}

/* Its arrays follow it. */
static Schedule *allocate(size_t steps, size_t leaves, fire_error **err)
{
    size_t blocks = steps / CONDITION_LANES + 1;
    size_t size = sizeof(Schedule) + blocks * sizeof(Conditions) +
                  steps * (sizeof(RowStep) + sizeof(uint32_t)) + leaves * sizeof(Leaf);
    Schedule *schedule = memory_new(1, size, err);
    if (!schedule)
        return NULL;
    schedule->conditions = (Conditions *)(schedule + 1);
    schedule->steps = (RowStep *)(schedule->conditions + blocks);
    schedule->leaves = (Leaf *)(schedule->steps + steps);
    schedule->edges = (uint32_t *)(schedule->leaves + leaves);
    return schedule;
}

static Schedule *schedule_new(const Step *steps, const TreeBatch *batch, fire_error **err)
{
    Sorter sorter = {steps};
    for (size_t tree = 0; tree < batch->tree_count; tree++)
        count_from(&sorter, &steps[batch->roots[tree]], 0);
    sorter.schedule = allocate(batch->step_count, sorter.leaf_count, err);
    if (!sorter.schedule)
        return NULL;

    start_buckets(&sorter);
    for (size_t tree = 0; tree < batch->tree_count; tree++)
        place_from(&sorter, &steps[batch->roots[tree]], 0, tree);
    return sorter.schedule;
}

bool schedule_batches(Plan *plan, fire_error **err)
{
    for (size_t b = 0; b < plan->batch_count; b++) {
        TreeBatch *batch = &plan->batches[b];
        batch->schedule = schedule_new(plan->steps + batch->first_step, batch, err);
        if (!batch->schedule)
            return false;
    }
    return true;
}
