#include "data/events_split.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/random.h"

/* By the ids, so that a pair's part does not move when other events come or go. */
static uint64_t pair_hash(uint64_t seed, const char *user, const char *item)
{
    return hash_text(hash_text(seed, user), item);
}

static uint64_t event_hash(const Events *events, const Event *event, uint64_t seed)
{
    return pair_hash(seed, string_table_text(events->users, event->user),
                     string_table_text(events->items, event->item));
}

/* A purchase in training would give away the held-out review that followed it. */
static HashIndex *parts_of_reviews(const Reviews *reviews, uint64_t seed)
{
    HashIndex *parts = hash_index_new(sizeof(Part));
    for (size_t r = 0; r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        uint64_t pair = pair_hash(seed, string_table_text(reviews->users, review->user),
                                  string_table_text(reviews->items, review->item));
        bool held_out = review->part == PART_VALIDATION || review->part == PART_TEST;
        *(Part *)hash_index_enter(parts, pair) = held_out ? review->part : PART_TRAIN;
    }
    return parts;
}

static void split_at_random(Events *events, const Reviews *reviews, uint64_t seed)
{
    g_autoptr(HashIndex) parts = parts_of_reviews(reviews, seed);
    for (size_t e = 0; e < events->count; e++) {
        uint64_t pair = event_hash(events, &events->rows[e], seed), tenth = pair % 10;
        const Part *of_review = hash_index_find(parts, pair);
        events->rows[e].part = of_review    ? *of_review
                               : tenth == 0 ? PART_TEST
                               : tenth == 1 ? PART_VALIDATION
                                            : PART_TRAIN;
    }
}

typedef struct {
    int64_t time;
    uint32_t tie, row;
} DatedRow;

static int compare_dated_rows(const void *left, const void *right)
{
    const DatedRow *a = left, *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->tie != b->tie)
        return a->tie < b->tie ? -1 : 1;
    return a->row < b->row ? -1 : 1;
}

/* An event with no time counts as the oldest or, if it came live, as the latest. */
static bool split_by_time(Events *events, uint64_t seed, fire_error **err)
{
    g_autofree DatedRow *order = try_new(DatedRow, events->count, err);
    if (!order)
        return false;
    size_t undated = 0;
    for (size_t e = 0; e < events->count; e++) {
        const Event *event = &events->rows[e];
        order[e] = (DatedRow){!event->time && event->live ? INT64_MAX : event->time,
                              (uint32_t)event_hash(events, event, seed), (uint32_t)e};
        undated += !order[e].time;
    }
    if (undated > events->count / 2)
        return fail(err, FIRE_BAD_INPUT,
                    "--split time needs dates, but %zu of %zu events have none; --event-column "
                    "time=COLUMN names their column",
                    undated, events->count);

    qsort(order, events->count, sizeof *order, compare_dated_rows);
    size_t tenth = (events->count + 5) / 10;
    for (size_t e = 0; e < events->count; e++) {
        size_t later = events->count - 1 - e;
        events->rows[order[e].row].part = later < tenth       ? PART_TEST
                                          : later < 2 * tenth ? PART_VALIDATION
                                                              : PART_TRAIN;
    }
    return true;
}

bool events_split(Events *events, const Reviews *reviews, const fire_options *options,
                  fire_error **err)
{
    uint64_t seed = (uint64_t)options_integer(options, OPT_SPLIT_SEED);
    if (options_is(options, OPT_SPLIT, "time"))
        return split_by_time(events, seed, err);
    if (events->count)
        split_at_random(events, reviews, seed);
    return true;
}
