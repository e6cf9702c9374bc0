/* Writes sentences with no LLM. The same explanation gives the same sentence. Safe from many
 * threads. */
#pragma once

#include "explain/explanation.h"

/** Sets `text` to why this prediction or, under a what-if, what would change; and that of `versus`,
 * if there is one. */
void grammar_write(Explanation *explanation);
