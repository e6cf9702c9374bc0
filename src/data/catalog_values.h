/* An attribute's name and values, from a cell or from JSON. */
#pragma once

#include "base/json.h"
#include "data/catalog.h"

/** "variant_price" for "Variant Price"; "_" if it has no letter or digit. Free it. */
char *attribute_name_of(const char *typed);

/** Sets the attribute, unless the cell holds nothing. A cell may hold a list: ["a", "b"], [a, b] or
 *  a|b. */
bool catalog_set_cell(Catalog *catalog, uint32_t item, uint32_t attribute, const char *cell,
                      fire_error **err);

/** The same from a text, a number, a flag or an array of them. One that holds nothing is kept as an
 *  empty text. */
bool catalog_set_json(Catalog *catalog, uint32_t item, uint32_t attribute, const json_t *value,
                      fire_error **err);
