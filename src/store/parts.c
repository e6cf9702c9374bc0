#include "store/parts.h"

#include "store/sql.h"

bool store_part_of(Store *store, int64_t generation, const char *user, const char *item, Part *part,
                   fire_error **err)
{
    int64_t found = PART_NONE;
    bool ok =
        store_integer(store,
                      "SELECT part FROM reviews JOIN findings ON review = reviews.id"
                      " WHERE generation = ? AND user = ? AND item = ?",
                      VALUES(sql_integer(generation), sql_text(user), sql_text(item)), &found, err);
    *part = (Part)found;
    return ok;
}
