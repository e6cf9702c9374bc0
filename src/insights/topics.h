/* What some reviews complain about and praise. docs/insights.md gives the method. */
#pragma once

#include "insights/trait_topics.h"

/** An array of Topic, the most important first. */
GPtrArray *topics_raised(const TopicSource *source, RowSet set, TraitSearch search,
                         fire_error **err);

/** Adds trait_topics_around of the reviews `near`, with their passages in all of `set`. */
bool topics_add_around(const TopicSource *source, RowSet set, RowSet near, int64_t time,
                       GPtrArray *topics, fire_error **err);

/** The aspect that a topic's name stands for, or NO_ASPECT for a trait. */
uint16_t topic_aspect(const Aspects *aspects, const char *name);
