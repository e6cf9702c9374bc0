/* One person's choice scores. It belongs to one thread, and its memory follows the length of their
 * history, whatever the number of items. */
#pragma once

#include "rank/ranker.h"
#include "rank/top_items.h"

/** Only the latest of a longer history count, though none of it is recommended. */
enum { MOST_PAST_ITEMS = 1000 };

/** Sums are read so many at a time, so the last have room after them. */
enum { SUM_LANES = 4 };

/** A past item, and how much its links count in a plain sum and in a recent one. */
typedef struct {
    const Choice *choice;
    float weights[2];
} PastItem;

enum { ITEM_RANGES = 64 };

/** A past item's links, and where the last in each range of items is, or 0. The terms look up ten
 *  items in every such row, and a binary search would wait for memory at each step. */
typedef struct {
    const Cell *cells; /* NULL if there are none. */
    uint8_t lasts[ITEM_RANGES];
} RowGuide;
G_STATIC_ASSERT(MOST_ROW_LINKS <= UINT8_MAX + 1);

/** A signal that adds something for this person. */
typedef struct {
    PairScorer *scorer;
    size_t signal; /* Its place in the ranker. */
    double weight;
} PairSignal;

typedef struct {
    const Ranker *ranker;
    Person person;
    PastItem *past;
    size_t past_count;
    PairSignal pairs[MOST_FEATURES];
    size_t pair_count;
    PairBound pair_bound; /* Those of the pairs, weighted and summed. */
    bool has_ceilings;    /* Whether any of them has one. */

    /* The sums of the items that the history links to, in a table with open addressing. Where the
     * links are as many as the items, there are no slots: an item's place is its number. */
    uint32_t *slots; /* 1 more than a place, or 0. */
    size_t slot_mask;
    uint32_t *linked; /* By 1 more than the place. */
    float *sums;      /* By place, and then by feature. */
    size_t linked_count;

    RowGuide *guides;     /* By signal, and then by past item. */
    unsigned range_shift; /* Turns an item into its range. */
} Scorer;

/** Borrows the ranker, and what the person points to. */
Scorer *scorer_new(const Ranker *ranker, Person person, fire_error **err);
void scorer_free(Scorer *scorer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)

/** The item's sum for each feature that has links; NULL stands for zeros. */
const float *scorer_sums(const Scorer *scorer, uint32_t item);

/** Sets each past item's link to this one under a signal that has links, or NULL. */
void scorer_links_to(const Scorer *scorer, const LoadedSignal *signal, uint32_t item,
                     const Cell **links);

/** A sum, squashed. */
static inline float scorer_squash(const Scorer *scorer, size_t feature, float sum)
{
    return asinhf(sum / scorer->ranker->blend.spreads[feature]);
}

/** What such sums add to a score. */
double scorer_link_part(const Scorer *scorer, const float *sums);

double scorer_score(const Scorer *scorer, uint32_t item);

/** The same, and sets what each signal, by its place in the ranker, adds for this pair alone. */
double scorer_score_parts(const Scorer *scorer, uint32_t item, double parts[MOST_FEATURES]);

/** Fills `best` with the highest scores of the items that pass the test, in order. */
void scorer_best(const Scorer *scorer, ItemTest *test, const void *context, TopItems *best);

/** The same among these items alone; an array of uint32_t, or NULL for all. */
void scorer_best_of(const Scorer *scorer, const GArray *items, ItemTest *test, const void *context,
                    TopItems *best);
