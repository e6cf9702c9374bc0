#include "data/catalog_json.h"

json_t *catalog_item_to_json(const Catalog *catalog, uint32_t item)
{
    json_t *object = json_object();
    for (const CatalogValue *value = catalog_first(catalog, item); value;
         value = catalog_next(catalog, value)) {
        const char *name = string_table_text(catalog->attributes, value->attribute);
        const char *text = string_table_text(catalog->texts, value->text);
        json_t *earlier = json_object_get(object, name);
        if (json_is_array(earlier))
            json_array_append_new(earlier, json_string(text));
        else if (earlier)
            json_object_set_new(object, name, json_pack("[Os]", earlier, text));
        else
            json_object_set_new(object, name, *text ? json_string(text) : json_null());
    }
    return object;
}
