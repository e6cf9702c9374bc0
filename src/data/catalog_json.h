/* A catalog's item as JSON: an object with a text, or a list of texts, for each attribute. */
#pragma once

#include "base/json.h"
#include "data/catalog.h"

/** An empty text, which stands for the attribute's removal, becomes null. */
json_t *catalog_item_to_json(const Catalog *catalog, uint32_t item);
