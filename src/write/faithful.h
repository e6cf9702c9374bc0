/* Checks that an English sentence says what an explanation's reasons say, and no more. */
#pragma once

#include "write/aspect_matcher.h"

/** What the sentence may cite: the explanation's reasons, then its evidence, five at most. */
Reasons faithful_grounds(const Explanation *explanation);

/** Whether there is a reader to call "you". */
bool faithful_is_personal(const Explanation *explanation);

/** Sets *objection, for g_free, to what is wrong with the sentence, or to NULL if it is one, names
 *  the top reason, names nothing outside the grounds, turns no tone around, and claims no need that
 * the user has not shown. Fails only if the encoder does. */
bool faithful_check(AspectMatcher *matcher, const Explanation *explanation, const char *sentence,
                    char **objection, fire_error **err);
