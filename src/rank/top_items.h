/* The few best of many items, in memory that does not grow with the many: a binary heap. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double score;
    uint32_t item;
} ScoredItem;

/** Whether an item may be listed. */
typedef bool ItemTest(const void *context, uint32_t item);

/** Start with {rows, most}, where `rows` has room for `most`. The lower number wins a tie. */
typedef struct {
    ScoredItem *rows;
    size_t most, count;
} TopItems;

/** No item with a lower score can enter. */
static inline double top_items_threshold(const TopItems *top)
{
    return top->count < top->most ? -INFINITY : top->most ? top->rows[0].score : INFINITY;
}

void top_items_insert(TopItems *top, ScoredItem item);

static inline void top_items_offer(TopItems *top, uint32_t item, double score)
{
    if (score >= top_items_threshold(top))
        top_items_insert(top, (ScoredItem){score, item});
}

/** Puts the rows in order, the best first. Nothing can be offered afterwards. */
void top_items_sort(TopItems *top);
