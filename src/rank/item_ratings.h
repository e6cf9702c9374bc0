/* What the rating model makes of each item for anyone, kept flat so that a list can read many. */
#pragma once

#include "rating/model.h"

#include <stdatomic.h>

enum { TONE_LANES = 8, ITEMS_IN_A_BLOCK = 64 };

/** Copies share a block until one of its items changes, so that a new review costs little. */
typedef struct {
    atomic_size_t holders;
    float tones[]; /* By item, and then by aspect. */
} ToneBlock;

typedef struct {
    double *stars;  /* Predicted for a stranger, less those of an average item. */
    float *lengths; /* Of each item's tones, as a vector. */
    float longest;  /* No length is above it. */
    size_t width;   /* Of an item's tones: a multiple of TONE_LANES; 0 if the model knows none. */
    ToneBlock **blocks;
    size_t block_count;
} ItemRatings;

/** With room for `count` items, which start as copies of those in `from` unless that is NULL. */
bool item_ratings_init(ItemRatings *ratings, const Model *model, size_t count,
                       const ItemRatings *from, fire_error **err);
void item_ratings_clear(ItemRatings *ratings);

/** Rates `count` items from `first` on. `profiles` is by item, and any may be NULL. */
void item_ratings_set(ItemRatings *ratings, const Model *model, const Profile *const *profiles,
                      size_t first, size_t count);

/** For each aspect, as model_tone. */
static inline float *item_ratings_tones(const ItemRatings *ratings, size_t item)
{
    return ratings->blocks[item / ITEMS_IN_A_BLOCK]->tones +
           item % ITEMS_IN_A_BLOCK * ratings->width;
}

/** The product of an item's tones with `width` weights. */
static inline float item_ratings_product(const ItemRatings *ratings, size_t item,
                                         const float *weights)
{
    const float *tones = item_ratings_tones(ratings, item);
    float sums[TONE_LANES] = {0};
    for (size_t a = 0; a < ratings->width; a += TONE_LANES)
#pragma GCC unroll 8
        for (size_t lane = 0; lane < TONE_LANES; lane++)
            sums[lane] += weights[a + lane] * tones[a + lane];
    return (sums[0] + sums[4]) + (sums[1] + sums[5]) + (sums[2] + sums[6]) + (sums[3] + sums[7]);
}
