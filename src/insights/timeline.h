/* An item's reviews as series in time. */
#pragma once

#include "insights/topic.h"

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

/** Borrows its arguments. `dated` is an array of rows that all have a date. */
bool timeline_init(Timeline *line, const TopicSource *source, GArray *dated, fire_error **err);
void timeline_clear(Timeline *line);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Timeline, timeline_clear)

const Review *timeline_review(const Timeline *line, size_t place);

/** Makes the series of the topics that were added. */
bool timeline_follow_topics(Timeline *line, fire_error **err);
