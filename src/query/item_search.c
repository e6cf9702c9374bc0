#include "query/item_search.h"

json_t *item_heading(const char *id, const char *name, const Profile *profile)
{
    return json_pack("{ss ss? sI so?}", "item", id, "item_name", name, "reviews",
                     (json_int_t)profile->reviews, "rating",
                     profile->reviews ? json_real(profile->rating_sum / profile->reviews) : NULL);
}
