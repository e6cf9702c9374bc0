/* Whether two texts would say one thing twice. */
#pragma once

#include <stdbool.h>

/** Whether they have a word of content in common, or two words for one thing. */
bool share_a_word(const char *one, const char *other);
