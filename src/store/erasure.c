#include "store/erasure.h"

#include "store/packing.h"
#include "store/sql.h"

/* What a tombstone stands for: a user, an item, both, or both and the text of one review. */
typedef struct {
    const char *user, *item, *text;
} Subject;

static char *tombstone_of(Store *store, Subject subject, fire_error **err)
{
    g_auto(Query) query = query_start(store, "SELECT salt FROM project", NULL);
    if (!query_next(&query)) {
        query_ok(&query, err);
        return NULL;
    }
    size_t size;
    const void *salt = query_blob(&query, 0, &size);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, salt, (gssize)size);

    const char *fields[] = {subject.user, subject.item, subject.text};
    for (size_t f = 0; f < G_N_ELEMENTS(fields); f++) {
        const char *field = fields[f] ? fields[f] : "\xff"; /* No UTF-8 holds that byte. */
        g_checksum_update(checksum, (const guchar *)field, (gssize)strlen(field) + 1);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

static bool put_tombstone(Store *store, Subject subject, fire_error **err)
{
    g_autofree char *hash = tombstone_of(store, subject, err);
    return hash && store_run(store, "REPLACE INTO tombstones VALUES (?, unixepoch())",
                             VALUES(sql_text(hash)), err);
}

/* Raises *latest to the time of the subject's erasure, if there was one. */
static bool find_erasure(Store *store, Subject subject, int64_t *latest, fire_error **err)
{
    g_autofree char *hash = tombstone_of(store, subject, err);
    int64_t time;
    if (!hash || !store_integer(store, "SELECT time FROM tombstones WHERE hash = ?",
                                VALUES(sql_text(hash)), &time, err))
        return false;
    *latest = MAX(*latest, time);
    return true;
}

static Subject subject_of(const Reviews *reviews, size_t row)
{
    const Review *review = &reviews->rows[row];
    return (Subject){string_table_text(reviews->users, review->user),
                     string_table_text(reviews->items, review->item), review->text};
}

bool store_was_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                      fire_error **err)
{
    int64_t time = 0;
    bool ok = find_erasure(store, subject_of(reviews, row), &time, err);
    *erased = time > 0;
    return ok;
}

bool store_is_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                     fire_error **err)
{
    Subject review = subject_of(reviews, row);
    int64_t time = 0;
    if (!find_erasure(store, (Subject){NULL, review.item}, &time, err) ||
        (review.user && !(find_erasure(store, (Subject){review.user}, &time, err) &&
                          find_erasure(store, (Subject){review.user, review.item}, &time, err))))
        return false;
    *erased = time > 0 && !reviews->rows[row].live && reviews->rows[row].time <= time;
    return *erased || time == 0 || store_was_erased(store, reviews, row, erased, err);
}

#define OF_USER " WHERE user = ?1 AND item = coalesce(?2, item)"
#define OF_ITEM " WHERE item = ?2"
#define OF_SUBJECT(user, sql) ((user) ? sql OF_USER : sql OF_ITEM)

static bool put_review_tombstones(Store *store, const char *user, const Value *subject,
                                  fire_error **err)
{
    g_auto(Query) query =
        query_start(store, OF_SUBJECT(user, "SELECT user, item, text FROM reviews"), subject);
    while (query_next(&query)) {
        Subject review = {query_text(&query, 0), query_text(&query, 1), query_text(&query, 2)};
        if (!put_tombstone(store, review, err))
            return false;
    }
    return query_ok(&query, err);
}

bool store_erase(Store *store, const char *user, const char *item, bool *found, fire_error **err)
{
    const Value *subject = VALUES(sql_text(user), sql_text(item));
    int64_t before = sqlite3_total_changes64(store->database);
    if (!put_review_tombstones(store, user, subject, err) ||
        !store_run(store, OF_SUBJECT(user, "DELETE FROM reviews"), subject, err) ||
        !store_run(store, OF_SUBJECT(user, "DELETE FROM answers"), subject, err) ||
        !store_run(store,
                   "DELETE FROM profiles WHERE kind = (?1 IS NULL) AND owner = coalesce(?1, ?2)"
                   " AND (?1 IS NULL OR ?2 IS NULL)",
                   subject, err))
        return false;

    *found = sqlite3_total_changes64(store->database) > before;
    return !*found || (put_tombstone(store, (Subject){user, item}, err) &&
                       store_run_script(
                           store,
                           "DELETE FROM checkpoints;"
                           "UPDATE project SET erasures = erasures + 1, deletions = deletions + 1",
                           err));
}

bool store_needs_scrub(Store *store, bool *needed, fire_error **err)
{
    int64_t pending;
    bool ok = store_integer(store, "SELECT deletions > scrubbed FROM project", NULL, &pending, err);
    *needed = pending;
    return ok;
}

/* secure_delete is not enough: a page that was split keeps stale copies of rows that moved. */
bool store_scrub(Store *store, fire_error **err)
{
    int64_t deletions;
    return store_integer(store, "SELECT deletions FROM project", NULL, &deletions, err) &&
           store_run_script(store, "VACUUM", err) && store_empty_log(store, err) &&
           store_run(store, "UPDATE project SET scrubbed = max(scrubbed, ?)",
                     VALUES(sql_integer(deletions)), err);
}

bool store_strike_used_phrases(Store *store, int64_t generation, GHashTable *phrases,
                               fire_error **err)
{
    g_auto(Query) query = query_start(store,
                                      "SELECT text, mentions FROM findings CROSS JOIN reviews"
                                      " ON reviews.id = review WHERE generation = ?",
                                      VALUES(sql_integer(generation)));
    while (g_hash_table_size(phrases) && query_next(&query)) {
        size_t length, size;
        const char *text = query_blob(&query, 0, &length);
        const char *bytes = query_blob(&query, 1, &size);
        Packed packed = {bytes, bytes + size};
        for (Unpacked next; unpack_mention(&packed, text, length, &next);) {
            const char *used[] = {next.topic, next.need, next.feature};
            for (size_t p = 0; p < G_N_ELEMENTS(used); p++)
                if (used[p])
                    g_hash_table_remove(phrases, used[p]);
        }
    }
    return query_ok(&query, err);
}
