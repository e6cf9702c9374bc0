/* The parts of an answer about some reviews, as the JSON of docs/insights.md. */
#pragma once

#include "insights/topic.h"

/** "reviews", "rating", "bad_reviews", "first", "last", "trend", and the first `most` of `topics`
 * of each tone as "complaints" and "praise". */
json_t *summary_of(const TopicSource *source, RowSet set, const GPtrArray *topics, size_t most,
                   fire_error **err);

/** The same in short, for one of several groups: with no trend, and one quote for a topic. */
json_t *brief_summary_of(const TopicSource *source, RowSet set, size_t most, fire_error **err);
