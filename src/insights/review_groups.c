#include "insights/review_groups.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/random.h"
#include "data/attributes.h"
#include "data/catalog_filter.h"

/* A catalog whose entries are the distinct pairs of an item and a review's own attributes, so that
 * a condition means here just what it does in a list. */
struct ReviewAttributes {
    Catalog *entries;
    uint32_t *entry_of_row;
};

static bool copy_item_values(Catalog *entries, uint32_t entry, const Catalog *catalog,
                             const char *item, fire_error **err)
{
    const CatalogValue *first = catalog_first(catalog, string_table_find(catalog->items, item));
    g_autoptr(GPtrArray) texts = g_ptr_array_new_null_terminated(0, NULL, true);
    for (const CatalogValue *value = first; value; value = catalog_next(catalog, value)) {
        if (value->attribute == ATTRIBUTE_DESCRIPTION ||
            catalog_value(entries, entry, value->attribute))
            continue;
        g_ptr_array_set_size(texts, 0);
        for (const CatalogValue *same = value; same; same = catalog_next(catalog, same))
            if (same->attribute == value->attribute)
                g_ptr_array_add(texts, (char *)string_table_text(catalog->texts, same->text));
        if (!catalog_set(entries, entry, value->attribute, (const char *const *)texts->pdata, err))
            return false;
    }
    return true;
}

static bool add_entry(Catalog *entries, const Reviews *reviews, const Review *review,
                      const Catalog *catalog, fire_error **err)
{
    g_autofree char *id = g_strdup_printf("%zu", string_table_count(entries->items));
    uint32_t entry = catalog_add_item(entries, id);
    g_autoptr(json_t) own = review_attributes(review);
    const char *name;
    json_t *value;
    json_object_foreach (own, name, value) {
        uint32_t attribute = catalog_find_attribute(entries, name);
        attribute = attribute == NO_STRING ? catalog_add_attribute(entries, name) : attribute;
        if (!catalog_set(entries, entry, attribute,
                         (const char *[]){json_string_value(value), NULL}, err))
            return false;
    }
    const char *item_name[] = {reviews->item_names->pdata[review->item], NULL};
    return copy_item_values(entries, entry, catalog,
                            string_table_text(reviews->items, review->item), err) &&
           (catalog_value(entries, entry, ATTRIBUTE_NAME) ||
            catalog_set(entries, entry, ATTRIBUTE_NAME, item_name, err));
}

ReviewAttributes *review_attributes_new(const Reviews *reviews, const Catalog *catalog,
                                        fire_error **err)
{
    g_autoptr(ReviewAttributes) attributes = g_new(ReviewAttributes, 1);
    *attributes = (ReviewAttributes){catalog_new(), try_new(uint32_t, reviews->count, err)};
    if (!attributes->entry_of_row)
        return NULL;
    for (uint32_t a = OTHER_ATTRIBUTES; a < string_table_count(catalog->attributes); a++)
        catalog_add_attribute(attributes->entries, string_table_text(catalog->attributes, a));

    g_autoptr(HashIndex) pairs = hash_index_new(1);
    for (size_t r = 0; r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        uint32_t entry = attributes->entry_of_row[r] = hash_index_add(
            pairs, hash_number(hash_number(0, review->item), (uintptr_t)review->attributes));
        if (entry == string_table_count(attributes->entries->items) &&
            !add_entry(attributes->entries, reviews, review, catalog, err))
            return NULL;
    }
    return g_steal_pointer(&attributes);
}

void review_attributes_free(ReviewAttributes *attributes)
{
    if (!attributes)
        return;
    catalog_free(attributes->entries);
    g_free(attributes->entry_of_row);
    g_free(attributes);
}

static uint32_t attribute_named(const Catalog *entries, const char *name, fire_error **err)
{
    uint32_t attribute = catalog_find_attribute(entries, name);
    if (attribute != NO_STRING)
        return attribute;
    g_autoptr(GString) names = g_string_new(NULL);
    for (uint32_t a = OTHER_ATTRIBUTES; a < string_table_count(entries->attributes); a++)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "there are ",
                               string_table_text(entries->attributes, a));
    error_set(err, FIRE_BAD_INPUT,
              "neither the reviews nor the catalog have an attribute \"%s\"; %s", name,
              names->len ? names->str : "add some with `fire add PROJECT --catalog FILE`");
    return NO_STRING;
}

bool review_attributes_filter(const ReviewAttributes *attributes, const char *const *conditions,
                              GArray *rows, fire_error **err)
{
    const Catalog *entries = attributes->entries;
    for (const char *const *condition = conditions; *condition; condition++) {
        g_autofree char *name = g_strndup(*condition, strcspn(*condition, "!<>="));
        if ((*condition)[strlen(name)] && *g_strstrip(name) && g_utf8_validate(name, -1, NULL) &&
            attribute_named(entries, name, err) == NO_STRING)
            return false;
    }
    if (string_table_count(entries->items) == 0)
        return true;
    g_autoptr(CatalogFilter) filter = catalog_filter_new(entries, conditions, err);
    size_t kept = 0;
    for (size_t r = 0; filter && r < rows->len; r++) {
        uint32_t row = g_array_index(rows, uint32_t, r);
        if (catalog_filter_passes(filter,
                                  string_table_text(entries->items, attributes->entry_of_row[row])))
            g_array_index(rows, uint32_t, kept++) = row;
    }
    g_array_set_size(rows, kept);
    return filter != NULL;
}

static void review_group_clear(void *group)
{
    g_array_unref(((ReviewGroup *)group)->rows);
}

/* A filter ignores case, so a group must too, or its count would not lead to its reviews. */
static void add_to_group(GArray *groups, StringTable *folded_values, const char *value,
                         uint32_t row)
{
    g_autofree char *folded = g_utf8_casefold(value ? value : "", -1);
    uint32_t number = string_table_add(folded_values, folded);
    if (number == groups->len)
        g_array_append_vals(groups,
                            &(ReviewGroup){value, g_array_new(false, false, sizeof(uint32_t))}, 1);
    GArray *rows = g_array_index(groups, ReviewGroup, number).rows;
    if (rows->len == 0 || g_array_index(rows, uint32_t, rows->len - 1) != row)
        g_array_append_val(rows, row);
}

static int largest_first(const void *a, const void *b)
{
    const ReviewGroup *left = a, *right = b;
    if (left->rows->len != right->rows->len)
        return left->rows->len < right->rows->len ? 1 : -1;
    return g_strcmp0(left->value, right->value);
}

GArray *review_groups(const ReviewAttributes *attributes, const char *name, RowSet set,
                      fire_error **err)
{
    const Catalog *entries = attributes->entries;
    uint32_t attribute =
        g_utf8_validate(name, -1, NULL) ? attribute_named(entries, name, err) : NO_STRING;
    if (attribute == NO_STRING)
        return fail_null(err, FIRE_BAD_INPUT, "--by must be UTF-8");
    GArray *groups = g_array_new(false, false, sizeof(ReviewGroup));
    g_array_set_clear_func(groups, review_group_clear);
    g_autoptr(StringTable) folded_values = string_table_new();
    for (const uint32_t *row = set.rows; row < set.rows + set.count; row++) {
        uint32_t entry = attributes->entry_of_row[*row];
        if (!catalog_value(entries, entry, attribute))
            add_to_group(groups, folded_values, NULL, *row);
        for (const CatalogValue *value = catalog_first(entries, entry); value;
             value = catalog_next(entries, value))
            if (value->attribute == attribute)
                add_to_group(groups, folded_values, string_table_text(entries->texts, value->text),
                             *row);
    }
    g_array_sort(groups, largest_first);
    return groups;
}

json_t *review_attribute_names(const Reviews *reviews, const Catalog *catalog)
{
    json_t *names = json_array();
    for (uint32_t a = OTHER_ATTRIBUTES; a < string_table_count(catalog->attributes); a++)
        json_array_append_new(names, json_string(string_table_text(catalog->attributes, a)));
    g_auto(GStrv) own = reviews_attribute_names(reviews);
    for (char **name = own; *name; name++)
        if (catalog_find_attribute(catalog, *name) == NO_STRING)
            json_array_append_new(names, json_string(*name));
    return names;
}
