/* Binary segmentation (Scott and Knott 1974) over an item's ratings and topics. The topics are
 * chosen with no regard to dates, so they need only Bonferroni's correction. */
#include "insights/change_search.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "insights/change_description.h"
#include "insights/change_point.h"
#include "insights/topics.h"

#include <math.h>

enum { MOST_TESTED_TOPICS = 12, DEEPEST = 3, ITEMS_AT_ONCE = 256 };

static const double RATING_WEIGHT = 0.8;     /* Its share of the level; the topics have the rest. */
static const double FURTHER_CHANGE_P = 2e-4; /* For an item's changes beyond the first. */

/* Ratings and a complaint that changed together place the change better than either alone. */
static size_t joint_place(Series ratings, const float *raised, ChangePoint alone)
{
    g_autofree float *joint = try_new(float, ratings.count, NULL);
    for (size_t r = 0; joint && r < ratings.count; r++)
        joint[r] = (2 * ratings.values[r] + 1 - raised[r]) / 3;
    ChangePoint found =
        joint ? change_point_find((Series){joint, ratings.opens, ratings.count}) : alone;
    return found.p < alone.p ? found.at : alone.at;
}

static ChangePoint clearest_change(const Timeline *line, size_t begin, size_t end)
{
    Series ratings = {line->ratings + begin, line->opens + begin, end - begin, 0.25};
    ChangePoint of_rating = change_point_find(ratings), of_topic = {0, 1};
    const float *clearest = NULL;
    size_t tested = 0;
    for (size_t t = 0; t < line->topics->len && tested < MOST_TESTED_TOPICS; t++) {
        const Topic *topic = line->topics->pdata[t];
        if (topic->tone == PRAISE || topic->passages->len < SHORTEST_SEGMENT)
            continue;
        tested++;
        const float *raised = (const float *)line->raised->pdata[t] + begin;
        ChangePoint found = change_point_find((Series){raised, ratings.opens, ratings.count, 1});
        if (found.p < of_topic.p) {
            of_topic = found;
            clearest = raised;
        }
    }
    ChangePoint best = of_rating.p <= of_topic.p ? of_rating : of_topic;
    double p = tested ? fmin(of_rating.p / RATING_WEIGHT,
                             of_topic.p * (double)tested / (1 - RATING_WEIGHT))
                      : of_rating.p;
    if (clearest && p <= LARGEST_CHANGE_P)
        best.at = joint_place(ratings, clearest, best);
    return (ChangePoint){begin + best.at, fmin(p, 1)};
}

/* Adds the cuts between the two in order, and returns the p of the clearest. */
static double segment(Timeline *line, size_t begin, size_t end, double level, size_t depth)
{
    ChangePoint found = clearest_change(line, begin, end);
    if (found.p > level || depth > DEEPEST)
        return found.p;
    segment(line, begin, found.at, FURTHER_CHANGE_P, depth + 1);
    g_array_append_val(line->cuts, found.at);
    segment(line, found.at, end, FURTHER_CHANGE_P, depth + 1);
    return found.p;
}

static bool drop_smallest_trifle(Timeline *line)
{
    size_t smallest = 0;
    double least = 1;
    for (size_t cut = 1; cut + 1 < line->cuts->len; cut++) {
        ItemChange change = change_describe(line, cut);
        if (change_size(&change) < least) {
            least = change_size(&change);
            smallest = cut;
        }
    }
    if (smallest)
        g_array_remove_index(line->cuts, smallest);
    return smallest;
}

/* These are chosen by their dates, so they may describe a change but never find one. */
static bool add_topics_around_cuts(Timeline *line, fire_error **err)
{
    for (size_t cut = 1; cut + 1 < line->cuts->len; cut++) {
        const size_t *cuts = &g_array_index(line->cuts, size_t, cut);
        RowSet near = {row_set_of(line->rows).rows + cuts[-1], cuts[1] - cuts[-1]};
        if (!topics_add_around(line->source, line->dated, near,
                               timeline_review(line, cuts[0])->time, line->topics, err))
            return false;
    }
    return timeline_follow_topics(line, err);
}

static ItemChanges *item_changes_new(double p, size_t count)
{
    ItemChanges *changes = g_malloc0(sizeof *changes + count * sizeof(ItemChange));
    *changes = (ItemChanges){p, count};
    return changes;
}

ItemChanges *item_changes_find(const TopicSource *source, RowSet set, fire_error **err)
{
    g_autoptr(GArray) dated = g_array_new(false, false, sizeof(uint32_t));
    for (size_t r = 0; r < set.count; r++)
        if (source->reviews->rows[set.rows[r]].time)
            g_array_append_val(dated, set.rows[r]);
    if (dated->len < 2 * SHORTEST_SEGMENT)
        return item_changes_new(NAN, 0);

    g_auto(Timeline) line = {0};
    if (!timeline_init(&line, source, dated, err))
        return NULL;
    g_array_set_size(line.cuts, 1);
    double p = segment(&line, 0, dated->len, LARGEST_CHANGE_P, 0);
    g_array_append_vals(line.cuts, &(size_t){dated->len}, 1);
    while (drop_smallest_trifle(&line))
        continue;
    if (!add_topics_around_cuts(&line, err))
        return NULL;

    ItemChanges *changes = item_changes_new(p, line.cuts->len - 2);
    for (size_t c = 0; c < changes->count; c++)
        changes->rows[c] = change_describe(&line, c + 1);
    return changes;
}

typedef struct {
    TopicSource source;
    const RowIndex *by_item;
    size_t first;
    ItemChanges **found;
    fire_error *errors[ITEMS_AT_ONCE];
} ChangeBatch;

static void find_for_items(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    ChangeBatch *batch = context;
    for (size_t i = begin; i < end; i++)
        batch->found[batch->first + i] = item_changes_find(
            &batch->source, row_set_in(batch->by_item, batch->first + i), &batch->errors[i]);
}

static uint32_t item_of(const void *reviews, size_t row)
{
    return ((const Reviews *)reviews)->rows[row].item;
}

GPtrArray *item_changes_find_all(const TopicSource *source, const fire_options *options,
                                 fire_error **err)
{
    size_t items = string_table_count(source->reviews->items);
    g_auto(RowIndex) by_item = {0};
    if (!row_index_build(&by_item, source->reviews->count, items, item_of, source->reviews, err))
        return NULL;
    g_autoptr(GPtrArray) all = g_ptr_array_new_full(items, g_free);
    g_ptr_array_set_size(all, (int)items);
    for (size_t first = 0; first < items; first += ITEMS_AT_ONCE) {
        if (!progress_report(options, "finding changes", first, items, err))
            return NULL;
        ChangeBatch batch = {*source, &by_item, first, (ItemChanges **)all->pdata};
        batch.source.threads = 1;
        parallel_for(source->threads, MIN(items - first, ITEMS_AT_ONCE), 1, find_for_items, &batch);
        bool failed = false;
        for (size_t i = 0; i < ITEMS_AT_ONCE; i++)
            failed |= batch.errors[i] && !error_propagate(err, batch.errors[i]);
        if (failed)
            return NULL;
    }
    return g_steal_pointer(&all);
}
