/* Writes sentences with no LLM, from explanations as docs/explanations.md describes them.
 * The same explanation gives the same sentence. Each is for g_free. Safe from many threads. */
#pragma once

#include "base/json.h"

/** Why this prediction; or, where there is a "what_if", what would change. */
char *grammar_explain(const json_t *explanation);

/** Why this item and not that of its "versus", or the reverse. */
char *grammar_compare(const json_t *explanation);
