#include "query/export_events.h"

#include "data/catalog_json.h"
#include "project/access.h"
#include "store/catalog.h"
#include "store/events.h"
#include "table/writer.h"

static Events *load_events(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && access_check_fitted(access, err) ? store_events(access->store, err) : NULL;
}

bool write_events(fire_project *project, const char *path, size_t *rows, fire_error **err)
{
    static const Heading headings[] = {{"user"}, {"item"}, {"time"}, {"kind"}, {"origin"}};
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    g_autoptr(Events) events = writer ? load_events(project, err) : NULL;
    for (size_t e = 0; events && e < events->count; e++, ++*rows) {
        const Event *event = &events->rows[e];
        writer_text(writer, string_table_text(events->users, event->user));
        writer_text(writer, string_table_text(events->items, event->item));
        writer_time(writer, event->time);
        writer_text(writer, event_kind_name(event->kind));
        writer_text(writer, event->live ? "added" : "file");
        if (!writer_end_row(writer, err))
            return false;
    }
    return events && writer_finish(writer, err);
}

static Catalog *load_catalog(fire_project *project, fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && access_check_fitted(access, err) ? store_catalog(access->store, err) : NULL;
}

/* A list is written as JSON. */
static void write_item(Writer *writer, const Catalog *catalog, uint32_t item)
{
    g_autoptr(json_t) attributes = catalog_item_to_json(catalog, item);
    writer_text(writer, string_table_text(catalog->items, item));
    for (uint32_t a = 0; a < string_table_count(catalog->attributes); a++) {
        const json_t *value =
            json_object_get(attributes, string_table_text(catalog->attributes, a));
        g_autofree char *list = json_is_array(value) ? json_to_line(value) : NULL;
        writer_text(writer, list ? list : json_string_value(value));
    }
}

bool write_catalog(fire_project *project, const char *path, size_t *rows, fire_error **err)
{
    g_autoptr(Catalog) catalog = load_catalog(project, err);
    if (!catalog)
        return false;
    size_t columns = 1 + string_table_count(catalog->attributes);
    g_autofree Heading *headings = g_new0(Heading, columns);
    for (uint32_t c = 0; c < columns; c++)
        headings[c].name = c ? string_table_text(catalog->attributes, c - 1) : "item";

    g_autoptr(Writer) writer = writer_new(path, headings, columns, err);
    for (uint32_t item = 0; writer && item < string_table_count(catalog->items); item++, ++*rows) {
        write_item(writer, catalog, item);
        if (!writer_end_row(writer, err))
            return false;
    }
    return writer && writer_finish(writer, err);
}
