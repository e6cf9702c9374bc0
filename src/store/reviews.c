#include "store/reviews.h"

#include "base/memory.h"
#include "data/identity.h"
#include "store/packing.h"
#include "store/sql.h"

#include <math.h>

#define SELECT_REVIEW                                                                       \
    "SELECT reviews.id, user, item, item_name, rating, time, live, given_part, pros, cons," \
    " text, part, fold, user_residual, item_residual, mentions, given_id, user_is_name, posted, attributes "

#define DETAILS " LEFT JOIN review_details ON review_details.review = reviews.id "

/* CROSS JOIN fixes which table leads. */
#define IN_ORDER                                                                       \
    "FROM findings CROSS JOIN reviews ON reviews.id = findings.review" DETAILS "WHERE" \
    " generation = ?1 ORDER BY findings.id"
#define IN_GENERATION \
    "FROM reviews CROSS JOIN findings ON findings.review = reviews.id AND generation = ?1" DETAILS

/* The columns of SELECT_REVIEW. */
enum {
    ID,
    USER,
    ITEM,
    ITEM_NAME,
    RATING,
    TIME,
    LIVE,
    GIVEN_PART,
    PROS,
    CONS,
    TEXT,
    PART,
    FOLD,
    USER_RESIDUAL,
    ITEM_RESIDUAL,
    MENTIONS,
    GIVEN_ID,
    USER_IS_NAME,
    POSTED,
    ATTRIBUTES,
};

void findings_free(Findings *findings)
{
    if (!findings)
        return;
    reviews_free(findings->reviews);
    mentions_free(findings->mentions);
    g_free(findings->residuals);
    g_free(findings);
}

static bool is_sound(const Review *review)
{
    return review->text && review->pros <= review->cons && review->cons <= strlen(review->text) &&
           review->rating >= 1 && review->rating <= 5 && review->given_part <= PART_TEST &&
           review->part <= PART_LATE && review->fold < FOLDS;
}

/* Its texts last until the query's next row. */
static Review review_at(Query *query)
{
    return (Review){.id = query_integer(query, ID),
                    .time = query_integer(query, TIME),
                    .text = query_text(query, TEXT),
                    .given_id = query_text(query, GIVEN_ID),
                    .attributes = query_text(query, ATTRIBUTES),
                    .pros = query_integer(query, PROS),
                    .cons = query_integer(query, CONS),
                    .rating = query_real(query, RATING),
                    .given_part = query_integer(query, GIVEN_PART),
                    .part = query_integer(query, PART),
                    .fold = query_integer(query, FOLD),
                    .live = query_integer(query, LIVE),
                    .user_is_name = query_integer(query, USER_IS_NAME),
                    .posted = query_integer(query, POSTED)};
}

static bool read_review(Query *query, Reviews *reviews, fire_error **err)
{
    Review review = review_at(query);
    const char *item = query_text(query, ITEM);
    if (!item || !is_sound(&review))
        return store_damaged(query->store, "a review is malformed", err);
    return reviews_add(reviews, &review, query_text(query, USER), item,
                       query_text(query, ITEM_NAME), err);
}

static bool append_reviews(Query *query, Reviews *reviews, fire_error **err)
{
    while (query_next(query))
        if (!read_review(query, reviews, err))
            return false;
    return query_ok(query, err);
}

static Reviews *read_reviews(Query *query, fire_error **err)
{
    g_autoptr(Reviews) reviews = reviews_new();
    return append_reviews(query, reviews, err) ? g_steal_pointer(&reviews) : NULL;
}

Reviews *store_reviews(Store *store, int64_t generation, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, SELECT_REVIEW IN_ORDER, VALUES(sql_integer(generation)));
    return read_reviews(&query, err);
}

Reviews *store_live_reviews(Store *store, int64_t generation, int64_t after, fire_error **err)
{
    g_auto(Query) query = query_start(
        store, SELECT_REVIEW IN_GENERATION "WHERE reviews.id > ?2 AND live ORDER BY reviews.id",
        VALUES(sql_integer(generation), sql_integer(after)));
    return read_reviews(&query, err);
}

/* The numbers of the reviews that identity.c could match with one, by their user, words or id. The
 * plus keeps SQLite from searching by item, which may have very many. Ids from ?5 to ?5. are the
 * content id and its numbered twins. Our own ids are not stored, so one of those takes the whole
 * item. */
#define LIKE_ONE                                                                                                     \
    "SELECT id FROM reviews WHERE user = ?1 AND +item = ?2"                                                          \
    " UNION ALL SELECT id FROM reviews INDEXED BY anonymous_reviews WHERE ?1 IS NULL AND user IS NULL AND item = ?2" \
    " AND length(text) = length(?3) AND substr(text, 1, 12) = substr(?3, 1, 12) AND text = ?3"                       \
    " UNION ALL SELECT id FROM review_details CROSS JOIN reviews ON id = review"                                     \
    " WHERE given_id = ?4 AND (?6 OR item = ?2)"                                                                     \
    " UNION ALL SELECT review FROM review_details WHERE given_id BETWEEN ?5 AND ?5 || '.'"                           \
    " UNION ALL SELECT id FROM reviews WHERE ?7 AND item = ?2"

static bool list_like_one(Store *store, const Reviews *added, size_t row, bool whole_item,
                          GArray *numbers, fire_error **err)
{
    const Review *review = &added->rows[row];
    const char *user = review_user(added, row), *item = review_item(added, row);
    g_autofree char *content_id = review_content_id(review, user, item);
    g_auto(Query) query = query_start(store, LIKE_ONE,
                                      VALUES(sql_text(user), sql_text(item), sql_text(review->text),
                                             sql_text(review->given_id), sql_text(content_id),
                                             sql_integer(review->posted), sql_integer(whole_item)));
    while (query_next(&query))
        g_array_append_vals(numbers, &(int64_t){query_integer(&query, 0)}, 1);
    return query_ok(&query, err);
}

static Reviews *read_numbered(Store *store, int64_t generation, GArray *numbers, fire_error **err)
{
    g_autoptr(Reviews) found = reviews_new();
    g_array_sort(numbers, compare_row_ids);
    for (size_t n = 0; n < numbers->len; n++) {
        int64_t number = g_array_index(numbers, int64_t, n);
        if (n > 0 && number == g_array_index(numbers, int64_t, n - 1))
            continue;
        g_auto(Query) query =
            query_start(store, SELECT_REVIEW IN_GENERATION "WHERE reviews.id = ?2",
                        VALUES(sql_integer(generation), sql_integer(number)));
        if (!append_reviews(&query, found, err))
            return NULL;
    }
    return g_steal_pointer(&found);
}

/* Past this many, one pass over an item's reviews costs less than a search for each. It also keeps
 * many copies of one text from finding one another again and again. */
enum { MOST_SEARCHES_OF_AN_ITEM = 100 };

Reviews *store_replaceable(Store *store, int64_t generation, const Reviews *added, fire_error **err)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    g_autofree size_t *searches = try_new(size_t, string_table_count(added->items), err);
    for (size_t r = 0; searches && r < added->count; r++) {
        const Review *review = &added->rows[r];
        size_t *so_far = &searches[review->item];
        if (*so_far > MOST_SEARCHES_OF_AN_ITEM && !review->posted)
            continue;
        if (review->given_id && g_str_has_prefix(review->given_id, OUR_ID_PREFIX))
            *so_far = MAX(*so_far, MOST_SEARCHES_OF_AN_ITEM);
        if (!list_like_one(store, added, r, (*so_far)++ == MOST_SEARCHES_OF_AN_ITEM, numbers, err))
            return NULL;
    }
    return searches ? read_numbered(store, generation, numbers, err) : NULL;
}

static bool has_id(Query *query, const char *id)
{
    Review review = review_at(query);
    g_autofree char *ours =
        review_content_id(&review, query_text(query, USER), query_text(query, ITEM));
    return g_str_equal(review.given_id ? review.given_id : ours, id);
}

/* Our own ids are not stored, so this reads every review. An erasure rewrites them all anyway. */
Reviews *store_reviews_with_id(Store *store, const char *id, const char *user, const char *item,
                               fire_error **err)
{
    g_auto(Query) query =
        query_start(store,
                    SELECT_REVIEW "FROM reviews LEFT JOIN findings ON false" DETAILS
                                  "WHERE coalesce(given_id = ?1, ?1 GLOB '" OUR_ID_PREFIX "*')"
                                  " AND user IS coalesce(?2, user) AND item = coalesce(?3, item)",
                    VALUES(sql_text(id), sql_text(user), sql_text(item)));
    g_autoptr(Reviews) found = reviews_new();
    while (query_next(&query))
        if (has_id(&query, id) && !read_review(&query, found, err))
            return NULL;
    return query_ok(&query, err) ? g_steal_pointer(&found) : NULL;
}

static Packed packed_column(const Query *query, int column)
{
    size_t size;
    const char *bytes = query_blob(query, column, &size);
    return (Packed){bytes, bytes + size};
}

static bool read_findings(Query *query, Findings *findings, fire_error **err)
{
    size_t row = findings->reviews->count;
    if (!read_review(query, findings->reviews, err) ||
        !try_reserve(findings->residuals, &findings->capacity, row + 1, err))
        return false;
    findings->residuals[row] =
        (Residual){query_real(query, USER_RESIDUAL), query_real(query, ITEM_RESIDUAL)};
    if (!isfinite(findings->residuals[row].user + findings->residuals[row].item))
        return store_damaged(query->store, "a residual is out of range", err);
    return unpack_mentions(packed_column(query, MENTIONS), findings->reviews->rows[row].text,
                           findings->mentions, err);
}

static bool aspects_are_below(const Mentions *mentions, size_t count)
{
    for (size_t m = 0; m < mentions->count; m++)
        for (Owner owner = 0; owner < OWNERS; owner++) {
            uint16_t aspect = mention_aspect(&mentions->rows[m], owner);
            if (aspect >= count && aspect != NO_ASPECT)
                return false;
        }
    return true;
}

static Findings *read_all_findings(Query *query, size_t aspects, fire_error **err)
{
    g_autoptr(Findings) findings = g_new(Findings, 1);
    *findings = (Findings){reviews_new(), mentions_new()};
    while (query_next(query))
        if (!read_findings(query, findings, err))
            return NULL;
    bool ok = query_ok(query, err) && (aspects_are_below(findings->mentions, aspects) ||
                                       store_damaged(query->store, "a mention has no aspect", err));
    return ok ? g_steal_pointer(&findings) : NULL;
}

Findings *store_findings(Store *store, int64_t generation, const char *user, const char *item,
                         size_t aspects, fire_error **err)
{
    const char *sql = user ? SELECT_REVIEW IN_GENERATION
                          "WHERE user = ?2 AND item = coalesce(?3, item)"
                      : item ? SELECT_REVIEW IN_GENERATION "WHERE item = ?3"
                             : SELECT_REVIEW IN_ORDER;
    g_auto(Query) query =
        query_start(store, sql, VALUES(sql_integer(generation), sql_text(user), sql_text(item)));
    return read_all_findings(&query, aspects, err);
}

Findings *store_latest_findings(Store *store, int64_t generation, const char *item, size_t most,
                                size_t aspects, fire_error **err)
{
    g_auto(Query) query =
        query_start(store,
                    SELECT_REVIEW IN_GENERATION
                    "WHERE item = ?2 AND part != ?3 ORDER BY time DESC, reviews.id DESC LIMIT ?4",
                    VALUES(sql_integer(generation), sql_text(item), sql_integer(PART_NONE),
                           sql_integer((int64_t)most)));
    return read_all_findings(&query, aspects, err);
}

Findings *store_findings_of(Store *store, int64_t generation, const Reviews *reviews,
                            size_t aspects, fire_error **err)
{
    g_autoptr(json_t) ids = json_array();
    for (size_t r = 0; r < reviews->count; r++)
        json_array_append_new(ids, json_integer(reviews->rows[r].id));
    g_autofree char *listed = json_to_line(ids);
    g_auto(Query) query = query_start(
        store, SELECT_REVIEW IN_GENERATION "WHERE reviews.id IN (SELECT value FROM json_each(?2))",
        VALUES(sql_integer(generation), sql_text(listed)));
    return read_all_findings(&query, aspects, err);
}

bool store_mentions(Store *store, int64_t generation, const Reviews *reviews, Mentions *mentions,
                    fire_error **err)
{
    while (mentions->reviews < reviews->count) {
        const Review *review = &reviews->rows[mentions->reviews];
        g_auto(Query) query =
            query_start(store, "SELECT mentions FROM findings WHERE generation = ? AND review = ?",
                        VALUES(sql_integer(generation), sql_integer(review->id)));
        if (!query_next(&query))
            return query_ok(&query, err);
        if (!unpack_mentions(packed_column(&query, 0), review->text, mentions, err))
            return false;
    }
    return true;
}

static Quote *quote_new(const char *text, size_t length, const char *feature)
{
    size_t feature_size = feature ? strlen(feature) + 1 : 0;
    Quote *quote = g_malloc(sizeof *quote + length + feature_size);
    char *words = (char *)(quote + 1);
    *quote = (Quote){memcpy(words, text, length),
                     feature ? memcpy(words + length, feature, feature_size) : NULL, length};
    return quote;
}

Quote *store_cite(Store *store, int64_t generation, Citation citation, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT text, mentions " IN_GENERATION "WHERE reviews.id = ?2",
                    VALUES(sql_integer(generation), sql_integer(citation.review)));
    const char *text = query_next(&query) ? query_text(&query, 0) : NULL;
    if (!text)
        return query_ok(&query, err) ? g_new0(Quote, 1) : NULL;

    Packed packed = packed_column(&query, 1);
    size_t length = strlen(text);
    Unpacked cited;
    for (size_t m = 0; m <= citation.mention; m++)
        if (!unpack_mention(&packed, text, length, &cited)) {
            store_damaged(store, "a quote is missing", err);
            return NULL;
        }
    return quote_new(text + cited.mention.start, cited.mention.length, cited.feature);
}

GStrv store_items_of(Store *store, int64_t generation, const char *user, fire_error **err)
{
    g_auto(Query) query = query_start(store, "SELECT item " IN_GENERATION "WHERE user = ?2",
                                      VALUES(sql_integer(generation), sql_text(user)));
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    while (query_next(&query))
        g_strv_builder_add(items, query_text(&query, 0));
    return query_ok(&query, err) ? g_strv_builder_end(items) : NULL;
}

bool store_holds(Store *store, int64_t generation, int64_t review, bool *held, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT 1 FROM findings WHERE generation = ? AND review = ?",
                    VALUES(sql_integer(generation), sql_integer(review)));
    *held = query_next(&query);
    return query_ok(&query, err);
}

bool store_number_reviews(Store *store, Reviews *reviews, fire_error **err)
{
    int64_t last;
    if (!store_integer(store, "SELECT last_review FROM project", NULL, &last, err))
        return false;
    for (size_t r = 0; r < reviews->count; r++)
        if (!reviews->rows[r].id)
            reviews->rows[r].id = ++last;
    return store_run(store, "UPDATE project SET last_review = ?", VALUES(sql_integer(last)), err);
}

static bool has_details(const Review *review)
{
    return review->given_id || review->user_is_name || review->attributes;
}

bool store_put_review_details(Store *store, const Review *review, fire_error **err)
{
    const Value *values = VALUES(sql_integer(review->id), sql_text(review->given_id),
                                 sql_integer(review->user_is_name), sql_integer(review->posted),
                                 sql_text(review->attributes));
    if (!has_details(review))
        return store_run(store, "DELETE FROM review_details WHERE review = ?", values, err);
    return store_run(store,
                     "REPLACE INTO review_details SELECT id, ?2, ?3, ?4, ?5 FROM reviews"
                     " WHERE id = ?1 AND (?2, ?3, ?4, ?5) IS NOT (SELECT given_id, user_is_name,"
                     " posted, attributes FROM review_details WHERE review = ?1)",
                     values, err);
}

bool store_put_review(Store *store, const Reviews *reviews, size_t row, fire_error **err)
{
    const Review *review = &reviews->rows[row];
    return store_run(store, "INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                     VALUES(sql_integer(review->id),
                            sql_text(string_table_text(reviews->users, review->user)),
                            sql_text(string_table_text(reviews->items, review->item)),
                            sql_text(reviews->item_names->pdata[review->item]),
                            sql_real(review->rating), sql_integer(review->time),
                            sql_integer(review->live), sql_integer(review->given_part),
                            sql_integer(review->pros), sql_integer(review->cons),
                            sql_text(review->text)),
                     err) &&
           (!has_details(review) || store_put_review_details(store, review, err));
}

bool store_put_findings(Store *store, int64_t generation, const Corpus *corpus, size_t row,
                        fire_error **err)
{
    /* Asked apart, since with a trigger INSERT ... SELECT makes a temporary table each time. */
    const Review *review = &corpus->reviews->rows[row];
    int64_t exists;
    if (!store_integer(store, "SELECT EXISTS (SELECT 1 FROM reviews WHERE id = ?)",
                       VALUES(sql_integer(review->id)), &exists, err))
        return false;
    if (!exists)
        return true;

    g_autoptr(GByteArray) mentions = g_byte_array_sized_new(512);
    pack_mentions(mentions, corpus->mentions, row);
    return store_run(
        store, "INSERT INTO findings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        VALUES(sql_integer(review->id), sql_integer(generation), sql_integer(review->part),
               sql_integer(review->fold), sql_real(corpus->residuals[row].user),
               sql_real(corpus->residuals[row].item), sql_blob(mentions->data, mentions->len)),
        err);
}

bool store_drop_review(Store *store, const Review *review, fire_error **err)
{
    return store_run(store, "DELETE FROM reviews WHERE id = ?", VALUES(sql_integer(review->id)),
                     err);
}
