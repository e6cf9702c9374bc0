/* Quotes for a topic. */
#pragma once

#include "insights/topic.h"

/** An array of up to `most` exact pieces of different reviews. None names a person. */
json_t *topic_quotes(const TopicSource *source, const Topic *topic, size_t most);
