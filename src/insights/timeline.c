#include "insights/timeline.h"

#include "aspects/people.h"
#include "base/memory.h"
#include "insights/topics.h"

enum { DAY = 24 * 60 * 60 };

void timeline_clear(Timeline *line)
{
    g_array_unref(line->rows);
    g_free(line->opens);
    g_free(line->ratings);
    g_clear_pointer(&line->topics, g_ptr_array_unref);
    g_ptr_array_unref(line->raised);
    g_array_unref(line->cuts);
}

const Review *timeline_review(const Timeline *line, size_t place)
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

bool timeline_follow_topics(Timeline *line, fire_error **err)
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

bool timeline_init(Timeline *line, const TopicSource *source, GArray *dated, fire_error **err)
{
    *line = (Timeline){source, row_set_of(dated), g_array_copy(dated),
                       .raised = g_ptr_array_new_with_free_func(g_free),
                       .cuts = g_array_new(false, true, sizeof(size_t))};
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
        line->opens[r] =
            r > 0 && day_of(timeline_review(line, r)) != day_of(timeline_review(line, r - 1));
        line->ratings[r] = (timeline_review(line, r)->rating - 1) / 4;
    }
    return timeline_follow_topics(line, err);
}
