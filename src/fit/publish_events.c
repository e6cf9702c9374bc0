#include "fit/publish_events.h"

#include "base/row_index.h"
#include "store/catalog.h"
#include "store/events.h"
#include "store/events_erasure.h"

/* An event takes a small part of a review's time to write, so a batch's row is several. */
enum { EVENTS_PER_ROW = 8 };

typedef struct {
    const Events *events;
    const uint32_t *by_item; /* Their rows; NULL while the events themselves are written. */
    bool *erased;            /* NULL unless there has been an erasure during the fit. */
    int64_t erasures;        /* That `erased` takes in. */
} EventWriter;

static void event_writer_clear(EventWriter *writer)
{
    g_free(writer->erased);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EventWriter, event_writer_clear)

static bool follow_erasures(const Draft *draft, EventWriter *writer, fire_error **err)
{
    if (writer->erasures == draft->head.erasures)
        return true;
    g_free(writer->erased);
    writer->erased = store_find_erased_events(draft->ref.store, writer->events, err);
    writer->erasures = draft->head.erasures;
    return writer->erased;
}

static bool put_events(Draft *draft, void *context, size_t row, fire_error **err)
{
    EventWriter *writer = context;
    const Events *events = writer->events;
    if (!follow_erasures(draft, writer, err))
        return false;
    for (size_t at = row * EVENTS_PER_ROW; at < MIN((row + 1) * EVENTS_PER_ROW, events->count);
         at++) {
        size_t e = writer->by_item ? writer->by_item[at] : at;
        bool wanted = !events->rows[e].live && !(writer->erased && writer->erased[e]);
        if (wanted && !(writer->by_item ? store_index_event : store_put_event)(
                          draft->ref.store, draft->ref.generation, events, e, err))
            return false;
    }
    return true;
}

static uint32_t item_of(const void *events, size_t row)
{
    return ((const Events *)events)->rows[row].item;
}

/* Each table is written in the order of its key. */
static bool put_all_events(Draft *draft, fire_error **err)
{
    const Events *events = draft->fit->events;
    size_t rows = (events->count + EVENTS_PER_ROW - 1) / EVENTS_PER_ROW;
    g_auto(EventWriter) writer = {events, .erasures = draft->fit->start.erasures};
    g_auto(RowIndex) index = {0};
    if (!draft_put_in_batches(draft, "saving events", rows, put_events, &writer, err) ||
        !row_index_build(&index, events->count, string_table_count(events->items), item_of, events,
                         err))
        return false;
    writer.by_item = index.rows;
    return draft_put_in_batches(draft, "indexing events", rows, put_events, &writer, err);
}

static bool put_user_or_item(Draft *draft, void *context, size_t row, fire_error **err)
{
    const Events *events = context;
    size_t users = string_table_count(events->users);
    return row < users
               ? store_put_empty_profile(draft->ref, OWNER_USER,
                                         string_table_text(events->users, row), err)
               : store_put_empty_profile(draft->ref, OWNER_ITEM,
                                         string_table_text(events->items, row - users), err);
}

bool draft_put_events(Draft *draft, fire_error **err)
{
    Events *events = draft->fit->events;
    size_t owners = string_table_count(events->users) + string_table_count(events->items);
    return (!options_given(draft->fit->options, OPT_EVENTS) || put_all_events(draft, err)) &&
           draft_put_in_batches(draft, "saving the events' users and items", owners,
                                put_user_or_item, events, err);
}

static bool switch_catalog(const Draft *draft, fire_error **err)
{
    const Fit *fit = draft->fit;
    if (!store_clear_catalog(fit->store, fit->catalog_version, err))
        return false;
    size_t from_files = string_table_count(fit->catalog->items) - fit->live_items;
    for (uint32_t item = 0; item < from_files; item++) {
        const char *id = string_table_text(fit->catalog->items, item);
        bool erased = false;
        if ((draft_saw_erasure(draft) && !store_item_is_erased(fit->store, id, &erased, err)) ||
            (!erased && !store_put_item(fit->store, fit->catalog, item, fit->catalog_version, err)))
            return false;
    }
    return true;
}

bool draft_switch_events(Draft *draft, fire_error **err)
{
    const Fit *fit = draft->fit;
    bool changed = draft->head.data_stamp != fit->start.data_stamp;
    return (!options_given(fit->options, OPT_EVENTS) ||
            store_set_event_source(fit->store, draft->ref.generation, err)) &&
           (!options_given(fit->options, OPT_CATALOG) || switch_catalog(draft, err)) &&
           store_profile_catalog(draft->ref, err) &&
           (!changed || store_profile_live_events(draft->ref, err));
}
