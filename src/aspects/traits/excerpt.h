/* An item's excerpt: the short passage of praise that its other reviews bear out best. It says
 * something particular even of an item with too few reviews to have traits. */
#pragma once

#include "aspects/traits/candidates.h"
#include "aspects/traits/opinions.h"

/** Word for word, for g_free; or NULL. */
char *item_excerpt(const KeyphraseCounts *usual, const OpinionContext *item,
                   const GArray *candidates);
