#include "insights/change_description.h"

#include "aspects/people.h"
#include "insights/change_point.h"

#include <math.h>

static const double LEAST_RATING_MOVE = 0.3, LEAST_SHARE_MOVE = 0.15;
static const double LEAST_SHIFT_DEVIANCE = 7; /* A p of about 0.01. */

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
    double move = shift_move(change, shift);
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

ItemChange change_describe(const Timeline *line, size_t cut)
{
    const size_t *cuts = &g_array_index(line->cuts, size_t, cut);
    size_t begin = cuts[-1], at = cuts[0], end = cuts[1];
    ItemChange change = {timeline_review(line, at)->time, timeline_review(line, begin)->time,
                         timeline_review(line, end - 1)->time, .reviews_before = at - begin,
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
        one.merit = shift_merit(&change, &one.shift);
        if (one.merit > 0)
            g_array_append_val(ranked, one);
    }
    g_array_sort(ranked, by_merit);
    for (size_t r = 0; r < ranked->len && change.shift_count < MOST_SHIFTS; r++)
        if (is_new_shift(ranked, r))
            change.shifts[change.shift_count++] = g_array_index(ranked, RankedShift, r).shift;
    return change;
}

double change_size(const ItemChange *change)
{
    double size = fabsf(change->after - change->before) / LEAST_RATING_MOVE;
    size = change->moved ? size : size / (1 + size);
    for (const TopicShift *shift = change->shifts; shift < change->shifts + change->shift_count;
         shift++)
        if (shift->tone == FAULT)
            size = fmax(size, fabs(shift_move(change, shift)) / LEAST_SHARE_MOVE);
    return size;
}
