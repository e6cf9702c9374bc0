/* Divides events 8:1:1, as split.h does reviews. */
#pragma once

#include "base/options.h"
#include "data/events.h"

/** Sets every event's part. Under --split random, a user's events of one item share a part: that of
 *  their review of it, if there is one. Under --split time, the latest events are held out. */
bool events_split(Events *events, const Reviews *reviews, const fire_options *options,
                  fire_error **err);
