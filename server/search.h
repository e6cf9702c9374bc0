/* Finds items by what people type. */
#pragma once

#include "project/view.h"

typedef struct {
    size_t item; /* Its place in the catalog. */
    bool exact;  /* The text is its whole id or name. */
    uint32_t reviews;
} Found;

/** The items whose id or name holds every word of `text`, whatever the case and accents: exact
 *  matches first, then the most reviewed. An array of Found. */
GArray *search_catalog(const ItemList *list, const char *text);
