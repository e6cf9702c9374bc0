#include "store/events_erasure.h"

#include "base/memory.h"
#include "store/events.h"
#include "store/profiles.h"
#include "store/sql.h"
#include "store/tombstones.h"

/* Texts of tombstones. No review's has a control character. */
#define UNDATED "\x01undated" /* With a user and an item: they had events with no time. */
#define OF_A_PAIR "\x01pair"  /* With a user: some item of theirs was erased. */

/* A fit may be writing under a source that nothing lists yet, so this passes over every row. So
 * does the scrubbing that follows. */
#define OF_SUBJECT " WHERE user = coalesce(?1, user) AND item = coalesce(?2, item)"

static bool put_undated_tombstones(Store *store, const Value *subject, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT user, item FROM events" OF_SUBJECT " AND time = 0", subject);
    while (query_next(&query))
        if (!tombstone_put(
                store, (ErasedSubject){query_text(&query, 0), query_text(&query, 1), UNDATED}, err))
            return false;
    return query_ok(&query, err);
}

static bool count_events(Store *store, int64_t *count, fire_error **err)
{
    return store_integer(store, "SELECT events FROM event_source", NULL, count, err);
}

bool store_erase_events(Store *store, const char *user, const char *item, size_t *count,
                        fire_error **err)
{
    const Value *subject = VALUES(sql_text(user), sql_text(item));
    int64_t changes = sqlite3_total_changes64(store->database), before, after;
    *count = 0;
    if (!put_undated_tombstones(store, subject, err) ||
        !store_run(store, "DELETE FROM events" OF_SUBJECT, subject, err) ||
        !store_run(store, "DELETE FROM event_users" OF_SUBJECT, subject, err) ||
        !store_run(store, "DELETE FROM catalog WHERE ?1 IS NULL AND item = ?2", subject, err))
        return false;
    if (sqlite3_total_changes64(store->database) == changes)
        return true;

    if (!count_events(store, &before, err) || !store_recount_events(store, err) ||
        !count_events(store, &after, err) || !store_drop_empty_profiles(store, err))
        return false;
    *count = (size_t)(before - after);
    return !user || !item || tombstone_put(store, (ErasedSubject){user, NULL, OF_A_PAIR}, err);
}

/* A tombstone costs a hash and a search, so each user and item is looked up once, and a pair only
 * if its user has had one erased. */
typedef struct {
    int64_t time;
    int64_t of_a_pair;
} Erasure;

static Erasure *find_erasures(Store *store, const StringTable *ids, bool of_users, fire_error **err)
{
    g_autofree Erasure *erasures = try_new(Erasure, string_table_count(ids), err);
    for (uint32_t n = 0; erasures && n < string_table_count(ids); n++) {
        const char *id = string_table_text(ids, n);
        ErasedSubject subject = {of_users ? id : NULL, of_users ? NULL : id};
        if (!tombstone_find(store, subject, &erasures[n].time, err) ||
            (of_users && !tombstone_find(store, (ErasedSubject){id, NULL, OF_A_PAIR},
                                         &erasures[n].of_a_pair, err)))
            return NULL;
    }
    return g_steal_pointer(&erasures);
}

static bool is_erased(Store *store, const Events *events, const Event *event, Erasure user,
                      Erasure item, bool *erased, fire_error **err)
{
    int64_t time = MAX(user.time, item.time), copied = 0;
    if (!time && !user.of_a_pair)
        return true;
    ErasedSubject pair = {string_table_text(events->users, event->user),
                          string_table_text(events->items, event->item)};
    if (!tombstone_find(store, pair, &time, err) ||
        !tombstone_find(store, (ErasedSubject){pair.user, pair.item, UNDATED}, &copied, err))
        return false;
    *erased = event->live && !event->time ? copied > 0 : time > 0 && event->time <= time;
    return true;
}

bool *store_find_erased_events(Store *store, const Events *events, fire_error **err)
{
    g_autofree Erasure *users = find_erasures(store, events->users, true, err);
    g_autofree Erasure *items = users ? find_erasures(store, events->items, false, err) : NULL;
    g_autofree bool *erased = items ? try_new(bool, events->count, err) : NULL;
    for (size_t e = 0; erased && e < events->count; e++) {
        const Event *event = &events->rows[e];
        if (!is_erased(store, events, event, users[event->user], items[event->item], &erased[e],
                       err))
            return NULL;
    }
    return g_steal_pointer(&erased);
}

bool store_item_is_erased(Store *store, const char *item, bool *erased, fire_error **err)
{
    int64_t time = 0;
    bool ok = tombstone_find(store, (ErasedSubject){NULL, item}, &time, err);
    *erased = time > 0;
    return ok;
}
