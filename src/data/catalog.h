/* The catalog in memory: what a shop says of its items. */
#pragma once

#include "base/error.h"
#include "base/string_table.h"

/** The two attributes that every catalog numbers first, whether or not any item has them. */
enum { ATTRIBUTE_NAME, ATTRIBUTE_DESCRIPTION, OTHER_ATTRIBUTES };

/** An item's value of one attribute. A list, such as of tags, is one of these for each member. */
typedef struct {
    uint32_t attribute; /* In the catalog's `attributes`. */
    uint32_t text;      /* In its `texts`. A number is text too. */
    uint32_t next;      /* The place of the item's next value, or 0. */
} CatalogValue;

typedef struct {
    StringTable *items, *attributes, *texts;
    CatalogValue *values; /* From place 1 on. */
    size_t count, capacity;
    GArray *first; /* For each item, the place of its first value, or 0. */
} Catalog;

Catalog *catalog_new(void);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/** The item's number, new if need be. */
uint32_t catalog_add_item(Catalog *catalog, const char *id);

/** The attribute's number, new if need be. */
uint32_t catalog_add_attribute(Catalog *catalog, const char *name);

/** The number of the attribute with this name, whatever its case and punctuation, or NO_STRING. */
uint32_t catalog_find_attribute(const Catalog *catalog, const char *name);

/** Replaces an item's values of an attribute by `texts`, which end in NULL. */
bool catalog_set(Catalog *catalog, uint32_t item, uint32_t attribute, const char *const *texts,
                 fire_error **err);

/** Takes away all of an item's values. */
void catalog_clear_item(Catalog *catalog, uint32_t item);

/** Adds a copy of another catalog's item, unless its id is here already. */
bool catalog_add_from(Catalog *catalog, const Catalog *source, uint32_t item, fire_error **err);

/* An item's values, each followed by the next and the last by NULL. NO_STRING has none. */
const CatalogValue *catalog_first(const Catalog *catalog, uint32_t item);
const CatalogValue *catalog_next(const Catalog *catalog, const CatalogValue *value);

/** The item's first value of the attribute, or NULL. Either may be NO_STRING. */
const char *catalog_value(const Catalog *catalog, uint32_t item, uint32_t attribute);

/** The name of the item with this id, or NULL. */
const char *catalog_item_name(const Catalog *catalog, const char *id);

/** The item's name, description and other words, a line for each; no numbers, flags or addresses.
 *  Free it. */
char *catalog_item_text(const Catalog *catalog, uint32_t item);
