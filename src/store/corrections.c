#include "store/corrections.h"

#include "store/sql.h"

json_t *store_corrections(Store *store, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT id, correction FROM corrections ORDER BY id", NULL);
    g_autoptr(json_t) corrections = json_array();
    while (query_next(&query)) {
        json_t *correction = json_loads(query_text(&query, 1), 0, NULL);
        json_array_append_new(corrections, correction);
        if (json_object_set_new(correction, "number", json_integer(query_integer(&query, 0)))) {
            store_damaged(store, "a correction is malformed", err);
            return NULL;
        }
    }
    return query_ok(&query, err) ? g_steal_pointer(&corrections) : NULL;
}

bool store_put_correction(Store *store, json_t *correction, fire_error **err)
{
    g_autofree char *text = json_to_line(correction);
    int64_t number = json_integer_value(json_object_get(correction, "number"));
    if (!store_integer(store, "REPLACE INTO corrections VALUES (nullif(?, 0), ?) RETURNING id",
                       VALUES(sql_integer(number), sql_text(text)), &number, err))
        return false;
    json_object_set_new(correction, "number", json_integer(number));
    return true;
}

bool store_drop_correction(Store *store, int64_t number, fire_error **err)
{
    return store_run(store, "DELETE FROM corrections WHERE id = ?", VALUES(sql_integer(number)),
                     err);
}
