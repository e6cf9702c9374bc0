#include "data/catalog.h"

#include "base/memory.h"
#include "data/column_aliases.h"

Catalog *catalog_new(void)
{
    Catalog *catalog = g_new(Catalog, 1);
    *catalog = (Catalog){string_table_new(), string_table_new(), string_table_new(), .count = 1,
                         .first = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
    string_table_add(catalog->attributes, "name");
    string_table_add(catalog->attributes, "description");
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    if (!catalog)
        return;
    string_table_free(catalog->items);
    string_table_free(catalog->attributes);
    string_table_free(catalog->texts);
    g_free(catalog->values);
    g_array_unref(catalog->first);
    g_free(catalog);
}

uint32_t catalog_add_item(Catalog *catalog, const char *id)
{
    uint32_t item = string_table_add(catalog->items, id);
    g_array_set_size(catalog->first, string_table_count(catalog->items));
    return item;
}

uint32_t catalog_add_attribute(Catalog *catalog, const char *name)
{
    return string_table_add(catalog->attributes, name);
}

uint32_t catalog_find_attribute(const Catalog *catalog, const char *name)
{
    uint32_t found = string_table_find(catalog->attributes, name);
    g_autofree char *wanted = alias_key(name);
    for (uint32_t a = 0; found == NO_STRING && a < string_table_count(catalog->attributes); a++) {
        g_autofree char *key = alias_key(string_table_text(catalog->attributes, a));
        if (*key && g_str_equal(key, wanted))
            found = a;
    }
    return found;
}

/* `link` ends an item's list, and there is room. Returns the new end. */
static uint32_t *append(Catalog *catalog, uint32_t *link, uint32_t attribute, const char *text)
{
    *link = catalog->count++;
    catalog->values[*link] = (CatalogValue){attribute, string_table_add(catalog->texts, text)};
    return &catalog->values[*link].next;
}

bool catalog_set(Catalog *catalog, uint32_t item, uint32_t attribute, const char *const *texts,
                 fire_error **err)
{
    size_t wanted = catalog->count + g_strv_length((GStrv)texts);
    if (!try_reserve(catalog->values, &catalog->capacity, wanted, err))
        return false;

    uint32_t *link = &g_array_index(catalog->first, uint32_t, item);
    while (*link)
        if (catalog->values[*link].attribute == attribute)
            *link = catalog->values[*link].next;
        else
            link = &catalog->values[*link].next;
    for (; *texts; texts++)
        link = append(catalog, link, attribute, *texts);
    return true;
}

void catalog_clear_item(Catalog *catalog, uint32_t item)
{
    g_array_index(catalog->first, uint32_t, item) = 0;
}

bool catalog_add_from(Catalog *catalog, const Catalog *source, uint32_t item, fire_error **err)
{
    size_t known = string_table_count(catalog->items), wanted = catalog->count;
    if (catalog_add_item(catalog, string_table_text(source->items, item)) < known)
        return true;
    const CatalogValue *first = catalog_first(source, item);
    for (const CatalogValue *value = first; value; value = catalog_next(source, value))
        wanted++;
    if (!try_reserve(catalog->values, &catalog->capacity, wanted, err))
        return false;

    uint32_t *link = &g_array_index(catalog->first, uint32_t, known);
    for (const CatalogValue *value = first; value; value = catalog_next(source, value)) {
        const char *name = string_table_text(source->attributes, value->attribute);
        link = append(catalog, link, catalog_add_attribute(catalog, name),
                      string_table_text(source->texts, value->text));
    }
    return true;
}

static const CatalogValue *value_at(const Catalog *catalog, uint32_t place)
{
    return place ? &catalog->values[place] : NULL;
}

const CatalogValue *catalog_first(const Catalog *catalog, uint32_t item)
{
    return item == NO_STRING ? NULL
                             : value_at(catalog, g_array_index(catalog->first, uint32_t, item));
}

const CatalogValue *catalog_next(const Catalog *catalog, const CatalogValue *value)
{
    return value_at(catalog, value->next);
}

const char *catalog_value(const Catalog *catalog, uint32_t item, uint32_t attribute)
{
    const CatalogValue *value = catalog_first(catalog, item);
    while (value && value->attribute != attribute)
        value = catalog_next(catalog, value);
    return value ? string_table_text(catalog->texts, value->text) : NULL;
}

const char *catalog_item_name(const Catalog *catalog, const char *id)
{
    return catalog_value(catalog, string_table_find(catalog->items, id), ATTRIBUTE_NAME);
}

/* "Acme" and "2 m cable" are words; "19.99", "B00X4", "true" and an address are not. */
static bool is_words(const char *text)
{
    static const char *const flags[] = {"true", "false", "yes", "no"};
    for (size_t f = 0; f < G_N_ELEMENTS(flags); f++)
        if (g_ascii_strcasecmp(text, flags[f]) == 0)
            return false;
    return strchr(text, ' ') || !(strpbrk(text, "0123456789") || strstr(text, "://"));
}

char *catalog_item_text(const Catalog *catalog, uint32_t item)
{
    GString *lines = g_string_new(NULL);
    for (const CatalogValue *value = catalog_first(catalog, item); value;
         value = catalog_next(catalog, value)) {
        const char *text = string_table_text(catalog->texts, value->text);
        if (value->attribute < OTHER_ATTRIBUTES || is_words(text))
            g_string_append_printf(lines, "%s%s", lines->len ? "\n" : "", text);
    }
    return g_string_free(lines, FALSE);
}
