/* Finds items by what people type. */
#pragma once

#include "project/view.h"

typedef struct {
    size_t item; /* Its place in the list. */
    bool exact;  /* The text is its whole id or name. */
    uint32_t reviews;
} Found;

/** The items whose id or name holds every word of `text`, whatever the case and accents: exact
 *  matches first, then the most reviewed. An array of Found. */
GArray *search_items(const ItemList *list, const char *text);

/** {"item", "item_name", "reviews", "rating"} */
json_t *item_heading(const char *id, const char *name, const Profile *profile);

static inline size_t search_page_size(const fire_options *options)
{
    enum { USUAL_PAGE = 20 };
    return options_given(options, OPT_TOP) ? (size_t)options_integer(options, OPT_TOP) : USUAL_PAGE;
}
