/* Finds the phrases that some reviews complain about or praise. */
#pragma once

#include "insights/topic.h"

/* Each adds Topics with no passages yet, at most MOST_SOUGHT_PHRASES. Of many reviews it reads an
 * even sample. */

typedef enum {
    SEARCH_FULL,

    /* Reads only as many good reviews as it takes to tell bad ones apart, and finds unusual
     * phrases of no tone in place of praise. It pays no heed to dates. */
    SEARCH_FOR_CHANGES,
} TraitSearch;

bool trait_topics_find(const TopicSource *source, RowSet set, TraitSearch search, GPtrArray *topics,
                       fire_error **err);

/** Those of no tone that reviews name far more from `time` on than before it, or far less. */
bool trait_topics_around(const TopicSource *source, RowSet set, int64_t time, GPtrArray *topics,
                         fire_error **err);
