/* Finds items by what people type, in a time that follows the page and not the catalog. */
#pragma once

#include "store/profiles.h"

typedef struct ItemIndex ItemIndex;

ItemIndex *item_index_new(void);
void item_index_free(ItemIndex *index);

/** The ids of the first `most` items whose id or name holds every word of `text`, whatever the case
 *  and accents: exact matches first, then the most reviewed. For g_strfreev. It first reads what
 * has changed in the project, and may name an item that `head` is too early or too late to have.
 * Safe from many threads. */
GStrv item_index_search(ItemIndex *index, GenerationRef ref, const Head *head, const char *text,
                        size_t most, fire_error **err);
