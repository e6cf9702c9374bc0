/* A batch's steps in the order for one row, which lets long loops take them with no branches.
 *
 * A subtree of a few levels is taken whole. The steps above those come first, by depth, and the
 * children of the nth have slots BATCH_TREES + 2n and the next; the slots before are the roots'.
 * Then come the small subtrees, in runs of one shape. */
#pragma once

#include "forest/plan.h"

enum {
    SMALL_LEVELS = 3,
    SMALL_PLACES = (1 << SMALL_LEVELS) - 1,
    UNREPEATED = 1 << SMALL_PLACES,
    SHAPES = 2 * UNREPEATED,
    CONDITION_LANES = 16,
};

/** A shape has a bit for each place that holds a split, where the children of place p are at
 *  2p + 1 and 2p + 2. A subtree's steps are in that order too, with the taller child on the left.
 *  One more bit, UNREPEATED, says that none has a repeated player. */
typedef struct {
    uint32_t shape, size;
} Run;

static inline uint32_t splits_in(uint32_t shape)
{
    return __builtin_popcount(shape % UNREPEATED);
}

/** Two indexes that one load brings, since loads are what bounds a row's speed. */
typedef uint64_t Halves;

static inline Halves in_half(uint32_t index, size_t half)
{
    return (Halves)index << 32 * half;
}

static inline uint32_t half_of(Halves halves, size_t half)
{
    return halves >> 32 * half;
}

enum { SLOT_HALF, PLAYER_HALF };

typedef struct {
    Halves slot_and_player;
    union {
        struct {
            float share;
            float right; /* In a small subtree, the value of a leaf there. */
        };
        struct { /* Of two leaves in a small subtree. */
            float mean, difference;
        };
    };
} RowStep;

/** The rest of so many steps, laid out to fill the lanes. */
typedef struct {
    Halves keys[CONDITION_LANES / 2];
    int32_t ends[CONDITION_LANES];
    float shares[CONDITION_LANES];
} Conditions;

/** The child of an upper step. */
typedef struct {
    uint32_t slot;
    float value;
} Leaf;

typedef struct Schedule {
    Conditions *conditions;
    RowStep *steps;
    Leaf *leaves;
    uint32_t *edges; /* For each step. Last, since those of UNREPEATED runs are never read. */
    size_t upper_count, leaf_count, run_count;
    Run runs[SHAPES];
} Schedule;

/** Gives each batch its schedule, which the plan then owns. */
bool schedule_batches(Plan *plan, fire_error **err);
