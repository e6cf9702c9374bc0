/* Some reviews, month by month. Only months that have a review are listed. */
#pragma once

#include "insights/topic.h"

typedef struct Trend Trend;

Trend *trend_new(const Reviews *reviews, RowSet set, fire_error **err);
void trend_free(Trend *trend);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trend, trend_free)

/** An array of {"month", "reviews", "rating"}, the earliest first. */
json_t *trend_to_json(const Trend *trend);

/** For each of those months, how many of its reviews raise the topic. */
json_t *trend_of_topic(const Trend *trend, const Topic *topic);
