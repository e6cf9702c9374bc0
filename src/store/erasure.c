#include "store/erasure.h"

#include "data/identity.h"
#include "store/events_erasure.h"
#include "store/packing.h"
#include "store/reviews.h"
#include "store/search.h"
#include "store/sql.h"
#include "store/tombstones.h"

static ErasedSubject subject_of(const Reviews *reviews, size_t row)
{
    return (ErasedSubject){review_user(reviews, row), review_item(reviews, row),
                           reviews->rows[row].text};
}

/* No review's text has a tab, so this is never taken for one. */
static char *id_mark(const char *id)
{
    return g_strconcat("\t", id, NULL);
}

static bool put_id_tombstone(Store *store, const char *item, const char *id, fire_error **err)
{
    g_autofree char *mark = id_mark(id);
    return tombstone_put(store, (ErasedSubject){NULL, item, mark}, err);
}

static bool find_id_tombstone(Store *store, const char *item, const char *id, int64_t *time,
                              fire_error **err)
{
    g_autofree char *mark = id_mark(id);
    return tombstone_find(store, (ErasedSubject){NULL, item, mark}, time, err);
}

static bool find_copy(Store *store, const Reviews *reviews, size_t row, bool by_content,
                      bool *erased, fire_error **err)
{
    ErasedSubject review = subject_of(reviews, row);
    g_autofree char *id = by_content
                              ? review_content_id(&reviews->rows[row], review.user, review.item)
                              : review_id(reviews, row);
    int64_t time = 0;
    bool ok = tombstone_find(store, review, &time, err) &&
              find_id_tombstone(store, review.item, id, &time, err);
    *erased = time > 0;
    return ok;
}

/* Each day's file may have a row 1. */
bool store_was_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                      fire_error **err)
{
    return find_copy(store, reviews, row, reviews->rows[row].id_counts_rows, erased, err);
}

bool store_is_erased(Store *store, const Reviews *reviews, size_t row, bool *erased,
                     fire_error **err)
{
    ErasedSubject review = subject_of(reviews, row);
    int64_t time = 0;
    if (!tombstone_find(store, (ErasedSubject){NULL, review.item}, &time, err) ||
        (review.user &&
         !(tombstone_find(store, (ErasedSubject){review.user}, &time, err) &&
           tombstone_find(store, (ErasedSubject){review.user, review.item}, &time, err))))
        return false;
    *erased = time > 0 && !reviews->rows[row].live && reviews->rows[row].time <= time;
    return *erased || find_copy(store, reviews, row, false, erased, err);
}

static bool count_erasure(Store *store, fire_error **err)
{
    return store_run_script(store,
                            "DELETE FROM checkpoints;"
                            "UPDATE project SET erasures = erasures + 1, deletions = deletions + 1",
                            err);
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
        ErasedSubject review = {query_text(&query, 0), query_text(&query, 1),
                                query_text(&query, 2)};
        if (!tombstone_put(store, review, err))
            return false;
    }
    return query_ok(&query, err);
}

bool store_erase(Store *store, const char *user, const char *item, size_t *events, bool *found,
                 fire_error **err)
{
    const Value *subject = VALUES(sql_text(user), sql_text(item));
    int64_t before = sqlite3_total_changes64(store->database);
    if (!put_review_tombstones(store, user, subject, err) ||
        !store_erase_events(store, user, item, events, err) ||
        !store_run(store, OF_SUBJECT(user, "DELETE FROM reviews"), subject, err) ||
        !store_run(store, OF_SUBJECT(user, "DELETE FROM answers"), subject, err) ||
        !store_run(store,
                   "DELETE FROM profiles WHERE kind = (?1 IS NULL) AND owner = coalesce(?1, ?2)"
                   " AND (?1 IS NULL OR ?2 IS NULL)",
                   subject, err))
        return false;

    *found = sqlite3_total_changes64(store->database) > before;
    return !*found ||
           (tombstone_put(store, (ErasedSubject){user, item}, err) && count_erasure(store, err));
}

/* So that it stays out if it comes again with another id or date. Words that others may write too,
 * or that a review which stays has, are not barred. */
static bool bar_words(Store *store, const Reviews *reviews, size_t row, fire_error **err)
{
    ErasedSubject review = subject_of(reviews, row);
    int64_t copies;
    return store_integer(
               store, "SELECT count(*) FROM reviews WHERE user IS ? AND item = ? AND text = ?",
               VALUES(sql_text(review.user), sql_text(review.item), sql_text(review.text)), &copies,
               err) &&
           (copies || !review_is_distinctive(&reviews->rows[row]) ||
            tombstone_put(store, review, err));
}

static bool erase_review(Store *store, const Reviews *reviews, size_t row, const char *id,
                         fire_error **err)
{
    const Review *review = &reviews->rows[row];
    const char *user = review_user(reviews, row), *item = review_item(reviews, row);
    g_autofree char *content_id = review_content_id(review, user, item);
    return store_drop_review(store, review, err) &&
           store_run(store, "DELETE FROM answers WHERE user IS ? AND item = ?",
                     VALUES(sql_text(user), sql_text(item)), err) &&
           put_id_tombstone(store, item, id, err) &&
           (g_str_has_prefix(id, OUR_ID_PREFIX) ||
            put_id_tombstone(store, item, content_id, err)) &&
           bar_words(store, reviews, row, err);
}

bool store_erase_reviews(Store *store, const Reviews *reviews, const char *id, fire_error **err)
{
    for (size_t r = 0; r < reviews->count; r++)
        if (!erase_review(store, reviews, r, id, err))
            return false;
    return put_id_tombstone(store, NULL, id, err) && count_erasure(store, err);
}

bool store_erased_before(Store *store, const char *user, const char *item, const char *id,
                         bool *erased, fire_error **err)
{
    int64_t time = 0;
    bool ok = id ? find_id_tombstone(store, item, id, &time, err)
                 : tombstone_find(store, (ErasedSubject){user, item}, &time, err);
    *erased = time > 0;
    return ok;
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
           store_scrub_index(store, err) && store_run_script(store, "VACUUM", err) &&
           store_empty_log(store, err) &&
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
