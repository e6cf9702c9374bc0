#include "fit/merge_events.h"

#include "base/progress.h"
#include "data/catalog_read.h"
#include "data/events_read.h"
#include "store/catalog.h"
#include "store/events.h"
#include "store/events_erasure.h"

bool fit_read_events(Fit *fit, fire_error **err)
{
    const fire_options *options = fit->options;
    fit->events =
        options_given(options, OPT_EVENTS) ? events_read(options, NULL, err) : events_new();
    if (fit->events)
        fit->catalog =
            options_given(options, OPT_CATALOG) ? catalog_read(options, NULL, err) : catalog_new();
    return fit->catalog;
}

static void warn_of_erased(const Fit *fit, size_t count, const char *noun)
{
    if (count)
        progress_warn(fit->options, "left out %zu %s%s erased from this project", count, noun,
                      count == 1 ? " that was" : "s that were");
}

static bool drop_erased_events(Fit *fit, fire_error **err)
{
    Events *events = fit->events;
    g_autofree bool *erased = store_find_erased_events(fit->store, events, err);
    if (!erased)
        return false;
    size_t kept = 0;
    for (size_t e = 0; e < events->count; e++)
        if (!erased[e])
            events->rows[kept++] = events->rows[e];
    warn_of_erased(fit, events->count - kept, "event");
    events->count = kept;
    return true;
}

static bool merge_events(Fit *fit, fire_error **err)
{
    if (options_given(fit->options, OPT_EVENTS))
        return (!fit->start.erasures || drop_erased_events(fit, err)) &&
               store_live_events(fit->store, fit->events, err) && events_sort(fit->events, err);
    events_free(fit->events);
    fit->events = store_events(fit->store, err);
    return fit->events;
}

static bool drop_erased_items(Fit *fit, fire_error **err)
{
    g_autoptr(Catalog) read = fit->catalog;
    fit->catalog = catalog_new();
    for (uint32_t item = 0; item < string_table_count(read->items); item++) {
        bool erased;
        if (!store_item_is_erased(fit->store, string_table_text(read->items, item), &erased, err) ||
            (!erased && !catalog_add_from(fit->catalog, read, item, err)))
            return false;
    }
    warn_of_erased(fit, string_table_count(read->items) - string_table_count(fit->catalog->items),
                   "catalog item");
    return true;
}

static bool merge_catalog(Fit *fit, fire_error **err)
{
    if (!options_given(fit->options, OPT_CATALOG)) {
        catalog_free(fit->catalog);
        fit->catalog = store_catalog(fit->store, err);
        return fit->catalog;
    }
    if (fit->start.erasures && !drop_erased_items(fit, err))
        return false;

    size_t kept = string_table_count(fit->catalog->items);
    g_autoptr(Catalog) live = store_live_catalog(fit->store, err);
    for (uint32_t item = 0; live && item < string_table_count(live->items); item++)
        if (!catalog_add_from(fit->catalog, live, item, err))
            return false;
    fit->live_items = string_table_count(fit->catalog->items) - kept;
    return live;
}

bool fit_merge_events(Fit *fit, fire_error **err)
{
    return store_catalog_version(fit->store, &fit->catalog_version, err) &&
           merge_events(fit, err) && merge_catalog(fit, err);
}

static bool share_none(const StringTable *some, const StringTable *others)
{
    for (uint32_t n = 0; n < string_table_count(some); n++)
        if (string_table_find(others, string_table_text(some, n)) != NO_STRING)
            return false;
    return string_table_count(some) && string_table_count(others);
}

static void compare(const Fit *fit, Option columns, const char *role, const StringTable *ids,
                    const char *others, const StringTable *other_ids)
{
    if (share_none(ids, other_ids))
        progress_warn(
            fit->options,
            "no %s of the %s is in the %s: one has \"%.40s\" and the other \"%.40s\"; --%s %s=COLUMN names another column",
            role, columns == OPT_EVENT_COLUMN ? "events" : "catalog", others,
            string_table_text(ids, 0), string_table_text(other_ids, 0), option_specs[columns].name,
            role);
}

void fit_compare_ids(const Fit *fit)
{
    compare(fit, OPT_EVENT_COLUMN, "user", fit->events->users, "reviews", fit->reviews->users);
    compare(fit, OPT_EVENT_COLUMN, "item", fit->events->items, "reviews", fit->reviews->items);
    if (fit->reviews->count)
        compare(fit, OPT_CATALOG_COLUMN, "item", fit->catalog->items, "reviews",
                fit->reviews->items);
    else
        compare(fit, OPT_CATALOG_COLUMN, "item", fit->catalog->items, "events", fit->events->items);
}
