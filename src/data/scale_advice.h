/* Which --scale to suggest. The least and greatest rating in a file are not the ends of its scale.
 */
#pragma once

#include "data/rating.h"

/** The usual scales that could hold ratings from seen.worst to seen.best, as a clause. */
const char *scale_advice(Scale seen);

/** Why `scale` may be wrong for `count` such ratings, as a clause; or NULL. Free it. */
char *scale_doubt(Scale scale, bool given, Scale seen, size_t count);
