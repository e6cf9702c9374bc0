#include "store/events.h"

#include "store/sql.h"

#define COUNTS "source IN (0, (SELECT source FROM event_source))"
#define SELECT_EVENTS "SELECT user, item, time, kind, source FROM events WHERE "

static bool read_events(Query *query, Events *events, fire_error **err)
{
    while (query_next(query)) {
        const char *user = query_text(query, 0), *item = query_text(query, 1);
        int64_t kind = query_integer(query, 3);
        if (!user || !item || kind < 0 || kind >= EVENT_KINDS)
            return store_damaged(query->store, "an event is malformed", err);
        Event event = {query_integer(query, 2), .kind = (uint8_t)kind,
                       .live = query_integer(query, 4) == LIVE_SOURCE};
        if (!events_add(events, &event, user, item, err))
            return false;
    }
    return query_ok(query, err);
}

Events *store_events(Store *store, fire_error **err)
{
    g_auto(Query) query = query_start(store, SELECT_EVENTS COUNTS, NULL);
    g_autoptr(Events) events = events_new();
    return read_events(&query, events, err) && events_sort(events, err) ? g_steal_pointer(&events)
                                                                        : NULL;
}

bool store_live_events(Store *store, Events *events, fire_error **err)
{
    g_auto(Query) query = query_start(store, SELECT_EVENTS "source = 0", NULL);
    return read_events(&query, events, err);
}

#define REVIEWS "reviews CROSS JOIN findings ON review = reviews.id AND generation = ?1"

/* The plus keeps SQLite from searching by item, which has far more reviews than a user. */
#define CHOSE(item)                                                                               \
    "(EXISTS (SELECT 1 FROM events WHERE " COUNTS " AND user = person AND item = " item           \
    " AND kind >= ?4) OR EXISTS (SELECT 1 FROM " REVIEWS " WHERE user = person AND +item = " item \
    "))"

bool store_count_both(Store *store, int64_t generation, const char *rarer, const char *other,
                      EventKind least, int64_t most, int64_t *people, fire_error **err)
{
    return store_integer(store,
                         "SELECT count(*) FROM (SELECT DISTINCT person FROM ("
                         " SELECT user AS person FROM reviews WHERE item = ?2 UNION ALL"
                         " SELECT user FROM event_users WHERE " COUNTS " AND item = ?2)"
                         " WHERE " CHOSE("?3") " AND " CHOSE("?2") " LIMIT ?5)",
                         VALUES(sql_integer(generation), sql_text(rarer), sql_text(other),
                                sql_integer(least), sql_integer(most)),
                         people, err);
}

static bool run_with_event(Store *store, const char *sql, int64_t source, const Events *events,
                           size_t row, fire_error **err)
{
    const Event *event = &events->rows[row];
    return store_run(store, sql,
                     VALUES(sql_integer(source),
                            sql_text(string_table_text(events->users, event->user)),
                            sql_text(string_table_text(events->items, event->item)),
                            sql_integer(event->time), sql_integer(event->kind)),
                     err);
}

bool store_put_event(Store *store, int64_t source, const Events *events, size_t row,
                     fire_error **err)
{
    return run_with_event(store, "INSERT INTO events VALUES (?, ?, ?, ?, ?)", source, events, row,
                          err);
}

bool store_index_event(Store *store, int64_t source, const Events *events, size_t row,
                       fire_error **err)
{
    return run_with_event(store, "INSERT OR IGNORE INTO event_users VALUES (?1, ?3, ?2)", source,
                          events, row, err);
}

bool store_add_event(Store *store, const Events *events, size_t row, bool *added, fire_error **err)
{
    if (!run_with_event(store,
                        "INSERT INTO events SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS ("
                        "SELECT 1 FROM events WHERE " COUNTS
                        " AND (user, item, time, kind) = (?2, ?3, ?4, ?5))",
                        LIVE_SOURCE, events, row, err))
        return false;
    *added = sqlite3_changes(store->database) > 0;
    return !*added || (store_index_event(store, LIVE_SOURCE, events, row, err) &&
                       store_run(store, "UPDATE event_source SET events = events + 1", NULL, err));
}

bool store_recount_events(Store *store, fire_error **err)
{
    return store_run(
        store, "UPDATE event_source SET events = (SELECT count(*) FROM events WHERE " COUNTS ")",
        NULL, err);
}

bool store_set_event_source(Store *store, int64_t source, fire_error **err)
{
    return store_run(
               store,
               "UPDATE project SET deletions = deletions + (SELECT source > 0 FROM event_source)",
               NULL, err) &&
           store_run(store, "UPDATE event_source SET source = ?", VALUES(sql_integer(source)),
                     err) &&
           store_recount_events(store, err);
}

/* One batch of the rows of sources below the one that counts, or above it. */
#define SWEEP(table, key, sources)                                                           \
    "DELETE FROM " table " WHERE (" key ") IN (SELECT " key " FROM " table " WHERE " sources \
    " (SELECT source FROM event_source) LIMIT 100000)"

bool store_sweep_events(Store *store, fire_error **err)
{
    static const char *const batches[] = {
        SWEEP("events", "source, user, item, time, kind", "source > 0 AND source <"),
        SWEEP("events", "source, user, item, time, kind", "source >"),
        SWEEP("event_users", "source, item, user", "source > 0 AND source <"),
        SWEEP("event_users", "source, item, user", "source >"),
    };
    for (size_t b = 0; b < G_N_ELEMENTS(batches);) {
        g_autoptr(Transaction) transaction = store_write(store, &(Head){0}, err);
        if (!transaction || !store_run(store, batches[b], NULL, err))
            return false;
        if (!sqlite3_changes(store->database))
            b++;
        else if (!transaction_commit_batch(transaction, err))
            return false;
    }
    return true;
}
