#include "data/catalog_read.h"

#include "base/limits.h"
#include "base/progress.h"
#include "data/catalog_values.h"
#include "data/ids.h"
#include "data/json_members.h"
#include "data/role_table.h"

enum { ITEM, NAME, DESCRIPTION };

static const RoleSet catalog_roles = {
    "reading the catalog",
    OPT_CATALOG_COLUMN,
    {
        [ITEM] = {"item", {"catalog_item", "item", "catalog_name"}, OPT_ITEM_COLUMN, .is_id = true},
        [NAME] = {"name", {"catalog_name", "item_name"}, OPT_ITEM_NAME_COLUMN},
        [DESCRIPTION] = {"description", {"catalog_description"}, OPTION_COUNT},
    },
};

static bool check_attribute_count(const Catalog *catalog, fire_error **err)
{
    return string_table_count(catalog->attributes) <= MAX_CATALOG_ATTRIBUTES ||
           fail(err, FIRE_BAD_INPUT, "there are more than the limit of %d attributes",
                MAX_CATALOG_ATTRIBUTES);
}

/* Files */

typedef struct {
    RoleTable source;
    Catalog *catalog;
    uint32_t *attributes; /* For each column; NO_STRING if it holds none. */
    GHashTable *seen;     /* The numbers of the items that the file has had. */
    size_t repeats, repeat_line;
} CatalogFile;

static void catalog_file_clear(CatalogFile *file)
{
    role_table_clear(&file->source);
    g_free(file->attributes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CatalogFile, catalog_file_clear)

/* A second "Price" is "price_2". */
static uint32_t attribute_of_column(CatalogFile *file, size_t column, StringTable *taken)
{
    const size_t *columns = file->source.columns;
    if (column == columns[NAME] || column == columns[DESCRIPTION])
        return column == columns[NAME] ? ATTRIBUTE_NAME : ATTRIBUTE_DESCRIPTION;
    const char *header = table_column_name(file->source.table, column);
    if (column == columns[ITEM] || !*header)
        return NO_STRING;

    g_autofree char *plain = attribute_name_of(header);
    g_autoptr(GString) name = g_string_new(plain);
    for (int copy = 2; string_table_find(taken, name->str) != NO_STRING; copy++)
        g_string_printf(name, "%s_%d", plain, copy);
    string_table_add(taken, name->str);
    return catalog_add_attribute(file->catalog, name->str);
}

static bool number_attributes(CatalogFile *file, fire_error **err)
{
    g_autoptr(StringTable) taken = string_table_new();
    for (size_t role = ITEM; role <= DESCRIPTION; role++)
        string_table_add(taken, catalog_roles.roles[role].name);
    file->attributes = g_new(uint32_t, table_columns(file->source.table));
    for (size_t c = 0; c < table_columns(file->source.table); c++)
        file->attributes[c] = attribute_of_column(file, c, taken);
    if (check_attribute_count(file->catalog, err))
        return true;
    error_prefix(err, "%s", table_name(file->source.table));
    return false;
}

static bool take_row(void *context, fire_error **err)
{
    CatalogFile *file = context;
    const Table *table = file->source.table;
    g_autofree char *typed = role_table_id(&file->source, ITEM, err);
    g_autofree char *id = item_id_of(typed);
    if (!id)
        return false;
    if (!*id) {
        role_table_skip(&file->source, SKIP_NO_ITEM, "the item is empty in \"%.40s\"",
                        table_column_name(table, file->source.columns[ITEM]));
        return true;
    }

    uint32_t item = catalog_add_item(file->catalog, id);
    if (!g_hash_table_add(file->seen, GUINT_TO_POINTER(item)) && !file->repeats++)
        file->repeat_line = table_line(table);
    for (size_t c = 0; c < table_columns(table); c++)
        if (file->attributes[c] != NO_STRING &&
            !catalog_set_cell(file->catalog, item, file->attributes[c], table_cell(table, c), err))
            return false;
    return true;
}

static bool read_file(Catalog *catalog, const char *path, FileLog *log, const fire_options *options,
                      fire_error **err)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_auto(CatalogFile) file = {{&catalog_roles, options, log}, catalog, .seen = seen};
    if (!role_table_open(&file.source, path, err) || !number_attributes(&file, err) ||
        !role_table_each_row(&file.source, take_row, &file, err))
        return false;
    if (file.repeats)
        progress_warn(options,
                      "%s:%zu: the item has a row already; in %zu such %s the later values stand",
                      table_name(file.source.table), file.repeat_line, file.repeats,
                      file.repeats == 1 ? "row" : "rows");
    return true;
}

/* For each attribute, how many items have it. */
static json_t *count_attributes(const Catalog *catalog)
{
    size_t attributes = string_table_count(catalog->attributes);
    g_autofree json_int_t *counts = g_new0(json_int_t, attributes);
    for (uint32_t item = 0; item < string_table_count(catalog->items); item++) {
        uint32_t last = NO_STRING;
        for (const CatalogValue *value = catalog_first(catalog, item); value;
             value = catalog_next(catalog, value)) {
            counts[value->attribute] += value->attribute != last;
            last = value->attribute;
        }
    }
    json_t *object = json_object();
    for (uint32_t a = 0; a < attributes; a++)
        if (counts[a])
            json_object_set_new(object, string_table_text(catalog->attributes, a),
                                json_integer(counts[a]));
    return object;
}

Catalog *catalog_read(const fire_options *options, json_t **report, fire_error **err)
{
    g_autoptr(Catalog) catalog = catalog_new();
    g_auto(FileLog) log = {0};
    for (const char *const *path = options_list(options, OPT_CATALOG); *path; path++)
        if (!read_file(catalog, *path, &log, options, err))
            return NULL;
    size_t items = string_table_count(catalog->items);
    if (!file_log_check(&log, items, "item", options, err))
        return NULL;
    if (report) {
        *report = file_log_report(&log);
        json_object_update_new(*report, json_pack("{sI so}", "items", (json_int_t)items,
                                                  "attributes", count_attributes(catalog)));
    }
    return g_steal_pointer(&catalog);
}

/* JSON */

static bool add_member(Catalog *catalog, uint32_t item, const char *key, const json_t *value,
                       fire_error **err)
{
    if (!id_check_length("attribute's name", key, err))
        return false;
    g_autofree char *name = attribute_name_of(key);
    if (g_str_equal(name, "item"))
        return true;
    uint32_t attribute =
        catalog_add_attribute(catalog, g_str_equal(name, "item_name") ? "name" : name);
    return check_attribute_count(catalog, err) &&
           catalog_set_json(catalog, item, attribute, value, err);
}

static bool add_posted(Catalog *catalog, json_t *object, fire_error **err)
{
    if (!json_is_object(object))
        return fail(err, FIRE_BAD_INPUT, "expected an object with item and its attributes");
    g_autofree char *typed = member_id(object, "item", err);
    if (!typed || !id_check_length("item", typed, err))
        return false;
    g_autofree char *id = item_id_of(typed);
    if (!*id)
        return fail(err, FIRE_BAD_INPUT, "\"item\" is missing");

    uint32_t item = catalog_add_item(catalog, id);
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (!add_member(catalog, item, key, value, err))
            return false;
    return true;
}

Catalog *catalog_from_json(const json_t *array, fire_error **err)
{
    if (!json_is_array(array))
        return fail_null(err, FIRE_BAD_INPUT, "expected an array of the catalog's items");
    g_autoptr(Catalog) catalog = catalog_new();
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!add_posted(catalog, json_array_get(array, i), err)) {
            error_prefix(err, "item %zu", i + 1);
            return NULL;
        }
    return g_steal_pointer(&catalog);
}
