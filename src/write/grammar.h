/* Writes with no LLM. The same explanation gives the same words. Safe from many threads. */
#pragma once

#include "explain/explain.h"

/** Sets `text` to why this prediction or, under a what-if, what would change; and that of `versus`,
 * if there is one. */
void grammar_write(Explanation *explanation);

/** Sets *caption, for g_free, to ten words at most for a shelf's tile; or to NULL if there is
 * nothing good and sure to say. It is the same for any user. */
bool grammar_caption(const Explainer *explainer, const PairQuery *query, char **caption,
                     fire_error **err);
