/* What the searches for items and users share. */
#pragma once

#include "project/view.h"

/** {"item", "item_name", "reviews", "rating"} */
json_t *item_heading(const char *id, const char *name, const Profile *profile);

static inline size_t search_page_size(const fire_options *options)
{
    enum { USUAL_PAGE = 20 };
    return options_given(options, OPT_TOP) ? (size_t)options_integer(options, OPT_TOP) : USUAL_PAGE;
}
