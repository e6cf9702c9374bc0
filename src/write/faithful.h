/* Checks that an English sentence says what was planned, and no more. */
#pragma once

#include "write/aspect_matcher.h"
#include "write/grounds.h"

/** Sets *objection, for g_free, to what is wrong with the sentence, or to NULL if it is one, names
 *  the leading point and the past item, names nothing outside the grounds, turns no tone around,
 * and claims no need, link or demand that they lack. Fails only if the encoder does. */
bool faithful_check(AspectMatcher *matcher, const Grounds *grounds, const char *sentence,
                    char **objection, fire_error **err);
