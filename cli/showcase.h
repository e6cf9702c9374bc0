/* Finds three explanations that show what a project can say. */
#pragma once

#include "base/options.h"

typedef enum { LIKED, DISLIKED, MIXED, EXAMPLES } Example;

/** An array with an explanation, or else null, for each kind of exhibit. They are the clearest of
 *  some hundreds of pairs in which the user has not reviewed the item. */
json_t *showcase_find(fire_project *project, fire_error **err);
