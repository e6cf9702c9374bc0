/* Binary segmentation (Scott and Knott 1974) over an item's ratings and complaints. The complaints
 * are chosen with no regard to dates, so they need only Bonferroni's correction. Over items, the
 * false discovery rate is held by the procedure of Benjamini and Hochberg (1995). */
#include "insights/item_changes.h"

#include "aspects/people.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "insights/change_point.h"
#include "insights/topics.h"

#include <math.h>

enum { DAY = 24 * 60 * 60, MOST_TESTED_TOPICS = 12, MOST_CHANGES = 8, ITEMS_AT_ONCE = 256 };
G_STATIC_ASSERT(sizeof(TopicShift) == 76 && sizeof(ItemChange) == 48 + MOST_SHIFTS * 76);

static const double FALSE_DISCOVERY_RATE = 0.1;
static const double RATING_WEIGHT =
    0.75; /* Its share of the level; the complaints have the rest. */
static const double FURTHER_CHANGE_P = 2e-4; /* For an item's changes beyond the first. */
static const double LEAST_RATING_MOVE = 0.3, LEAST_SHARE_MOVE = 0.15;
static const double LEAST_SHIFT_DEVIANCE = 7; /* A p of about 0.01. */

/** An item's dated reviews in order of time, and which topics each raises. */
typedef struct {
    const TopicSource *source;
    RowSet dated;
    GArray *rows;   /* The same in order of time. */
    bool *opens;    /* Whether it is its day's first. */
    float *ratings; /* Scaled to run from 0 to 1. */
    GPtrArray *topics;
    GPtrArray *raised; /* For each topic, a float for each review: 1 or 0. */
    GArray *cuts;      /* Of size_t: where the segments start, and the end. */
} Timeline;

static void timeline_clear(Timeline *line)
{
    g_array_unref(line->rows);
    g_free(line->opens);
    g_free(line->ratings);
    g_clear_pointer(&line->topics, g_ptr_array_unref);
    g_ptr_array_unref(line->raised);
    g_array_unref(line->cuts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timeline, timeline_clear)

static const Review *review_at(const Timeline *line, size_t place)
{
    return &line->source->reviews->rows[g_array_index(line->rows, uint32_t, place)];
}

static int by_time(const void *a, const void *b, void *reviews)
{
    const Review *rows = ((const Reviews *)reviews)->rows;
    int64_t left = rows[*(const uint32_t *)a].time, right = rows[*(const uint32_t *)b].time;
    return (left > right) - (left < right);
}

static int64_t day_of(const Review *review)
{
    return review->time / DAY - (review->time % DAY < 0);
}

static bool follow_new_topics(Timeline *line, fire_error **err)
{
    while (line->raised->len < line->topics->len) {
        const Topic *topic = line->topics->pdata[line->raised->len];
        float *raised = try_new(float, line->rows->len, err);
        if (!raised)
            return false;
        for (size_t r = 0; r < line->rows->len; r++)
            raised[r] = (float)topic_count_in(topic, (RowSet){row_set_of(line->rows).rows + r, 1});
        g_ptr_array_add(line->raised, raised);
    }
    return true;
}

static bool timeline_fill(Timeline *line, fire_error **err)
{
    line->topics = topics_raised(line->source, line->dated, SEARCH_FOR_CHANGES, err);
    line->opens = try_new(bool, line->rows->len, err);
    line->ratings = try_new(float, line->rows->len, err);
    if (!line->topics || !line->opens || !line->ratings)
        return false;
    for (size_t t = line->topics->len; t-- > 0;)
        if (((Topic *)line->topics->pdata[t])->passages->len < SEVERAL_PEOPLE)
            g_ptr_array_remove_index(line->topics, t);

    g_array_sort_with_data(line->rows, by_time, (void *)line->source->reviews);
    for (size_t r = 0; r < line->rows->len; r++) {
        line->opens[r] = r > 0 && day_of(review_at(line, r)) != day_of(review_at(line, r - 1));
        line->ratings[r] = (review_at(line, r)->rating - 1) / 4;
    }
    return follow_new_topics(line, err);
}

/* Segmentation */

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
    if (found.p > level || 1u << depth > MOST_CHANGES)
        return found.p;
    segment(line, begin, found.at, FURTHER_CHANGE_P, depth + 1);
    g_array_append_val(line->cuts, found.at);
    segment(line, found.at, end, FURTHER_CHANGE_P, depth + 1);
    return found.p;
}

/* Description */

static double sum_of(const float *values, size_t begin, size_t end)
{
    double sum = 0;
    for (size_t v = begin; v < end; v++)
        sum += values[v];
    return sum;
}

/* The cut may have been found by a topic, so the ratings must bear it out themselves. */
static bool rating_moved(const ItemChange *change, const float *ratings)
{
    double count = change->reviews_before + change->reviews_after, squares = 0;
    for (size_t r = 0; r < (size_t)count; r++)
        squares += pow(
            1 + 4 * ratings[r] - (r < change->reviews_before ? change->before : change->after), 2);
    double variance =
        squares / (count - 2) * count / change->reviews_before / change->reviews_after;
    return fabsf(change->after - change->before) >= fmax(LEAST_RATING_MOVE, 2 * sqrt(variance));
}

static double share_move(const ItemChange *change, const TopicShift *shift)
{
    return (double)shift->after / change->reviews_after -
           (double)shift->before / change->reviews_before;
}

bool shift_came(const ItemChange *change, const TopicShift *shift)
{
    return share_move(change, shift) > 0;
}

const char *shift_name(const TopicShift *shift, const Aspects *aspects)
{
    if (shift->aspect == NO_ASPECT)
        return shift->trait;
    return aspects->rows[shift->aspect].citable ? aspects->rows[shift->aspect].name : NULL;
}

bool change_is_shown(const ItemChange *change, const Aspects *aspects)
{
    return change->moved || (change->shift_count && shift_name(change->shifts, aspects));
}

const ItemChange *item_changes_latest(const ItemChanges *changes)
{
    for (size_t c = changes->count; c-- > 0;)
        if (changes->rows[c].moved)
            return &changes->rows[c];
    return changes->count ? &changes->rows[changes->count - 1] : NULL;
}

typedef struct {
    TopicShift shift;
    const char *name;
    double merit;
} RankedShift;

static int by_merit(const void *a, const void *b)
{
    double left = ((const RankedShift *)a)->merit, right = ((const RankedShift *)b)->merit;
    return (left < right) - (left > right);
}

/* 0 for a shift that may be chance, or that goes against the rating and so cannot explain it. */
static double shift_merit(const ItemChange *change, const TopicShift *shift)
{
    double deviance =
        shares_deviance(shift->before, change->reviews_before, shift->after, change->reviews_after);
    double move = share_move(change, shift);
    bool against = shift->tone * move * (change->after - change->before) < 0;
    if (deviance < LEAST_SHIFT_DEVIANCE || MAX(shift->before, shift->after) < SEVERAL_PEOPLE ||
        (change->moved && against))
        return 0;
    double merit = sqrt(deviance * fabs(move));
    if (shift->tone == FAULT)
        return shift->aspect == NO_ASPECT ? 1.3 * merit : merit;

    if (!change->moved || fabs(move) < LEAST_SHARE_MOVE)
        return 0;
    if (shift->tone == UNCLEAR && move * (change->after - change->before) < 0)
        return 0.9 * merit;

    /* Words come and go for many reasons, so what is not like a complaint must shift more clearly.
     */
    return deviance < 1.5 * LEAST_SHIFT_DEVIANCE ? 0 : 0.25 * merit;
}

/* One thing may be an aspect, a complaint and a phrase of no tone all at once. */
static bool is_new_shift(const GArray *ranked, size_t place)
{
    const RankedShift *all = (const RankedShift *)ranked->data;
    for (size_t r = 0; r < place; r++)
        if (strstr(all[r].name, all[place].name) || strstr(all[place].name, all[r].name))
            return false;
    return true;
}

static ItemChange describe(const Timeline *line, size_t cut)
{
    const size_t *cuts = &g_array_index(line->cuts, size_t, cut);
    size_t begin = cuts[-1], at = cuts[0], end = cuts[1];
    ItemChange change = {review_at(line, at)->time, review_at(line, begin)->time,
                         review_at(line, end - 1)->time, .reviews_before = at - begin,
                         .reviews_after = end - at};
    change.before = (float)(1 + 4 * sum_of(line->ratings, begin, at) / change.reviews_before);
    change.after = (float)(1 + 4 * sum_of(line->ratings, at, end) / change.reviews_after);

    change.moved = rating_moved(&change, line->ratings + begin);

    g_autoptr(GArray) ranked = g_array_new(false, false, sizeof(RankedShift));
    for (size_t t = 0; t < line->topics->len; t++) {
        const Topic *topic = line->topics->pdata[t];
        const float *raised = line->raised->pdata[t];
        RankedShift one = {{"", (uint32_t)sum_of(raised, begin, at),
                            (uint32_t)sum_of(raised, at, end), topic->aspect, (int16_t)topic->tone},
                           topic->name};
        if (topic->aspect == NO_ASPECT)
            g_strlcpy(one.shift.trait, topic->name, sizeof one.shift.trait);
        if ((one.merit = shift_merit(&change, &one.shift)) > 0)
            g_array_append_val(ranked, one);
    }
    g_array_sort(ranked, by_merit);
    for (size_t r = 0; r < ranked->len && change.shift_count < MOST_SHIFTS; r++)
        if (is_new_shift(ranked, r))
            change.shifts[change.shift_count++] = g_array_index(ranked, RankedShift, r).shift;
    return change;
}

/* 1 or more if it is large enough to matter. With many reviews, trifles are significant too. */
static double size_of(const ItemChange *change)
{
    double size = fabsf(change->after - change->before) / LEAST_RATING_MOVE;
    size = change->moved ? size : size / (1 + size);
    for (const TopicShift *shift = change->shifts; shift < change->shifts + change->shift_count;
         shift++)
        if (shift->tone == FAULT)
            size = fmax(size, fabs(share_move(change, shift)) / LEAST_SHARE_MOVE);
    return size;
}

static bool drop_smallest_trifle(Timeline *line)
{
    size_t smallest = 0;
    double least = 1;
    for (size_t cut = 1; cut + 1 < line->cuts->len; cut++) {
        ItemChange change = describe(line, cut);
        if (size_of(&change) < least) {
            least = size_of(&change);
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
        if (!topics_add_around(line->source, line->dated, near, review_at(line, cuts[0])->time,
                               line->topics, err))
            return false;
    }
    return follow_new_topics(line, err);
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

    g_auto(Timeline) line = {source, row_set_of(dated), g_array_copy(dated),
                             .raised = g_ptr_array_new_with_free_func(g_free),
                             .cuts = g_array_new(false, true, sizeof(size_t))};
    if (!timeline_fill(&line, err))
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
        changes->rows[c] = describe(&line, c + 1);
    return changes;
}

/* All items */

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

static int rising(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double changes_level(GArray *small, size_t tested)
{
    g_array_sort(small, rising);
    for (size_t rank = small->len; rank > 0; rank--) {
        double p = g_array_index(small, double, rank - 1);
        if (p <= FALSE_DISCOVERY_RATE * (double)rank / (double)tested)
            return p;
    }
    return -1;
}

/* Bytes */

size_t item_changes_size(const ItemChanges *changes)
{
    return sizeof *changes + changes->count * sizeof(ItemChange);
}

static bool is_sound(const ItemChange *change, size_t aspects)
{
    bool sound = change->shift_count <= MOST_SHIFTS && change->reviews_before &&
                 change->reviews_after && isfinite(change->before + change->after);
    for (size_t s = 0; sound && s < change->shift_count; s++) {
        const TopicShift *shift = &change->shifts[s];
        sound = (shift->aspect < aspects || shift->aspect == NO_ASPECT) && abs(shift->tone) <= 1 &&
                !shift->trait[LONGEST_SHIFT_NAME] && g_utf8_validate(shift->trait, -1, NULL);
    }
    return sound;
}

ItemChanges *item_changes_from_bytes(const void *bytes, size_t size, size_t aspects)
{
    if (size % sizeof(ItemChange) != sizeof(ItemChanges))
        return NULL;
    g_autofree ItemChanges *changes = g_memdup2(bytes, size);
    bool sound = changes->count == size / sizeof(ItemChange);
    for (size_t c = 0; sound && c < changes->count; c++)
        sound = is_sound(&changes->rows[c], aspects);
    return sound ? g_steal_pointer(&changes) : NULL;
}
