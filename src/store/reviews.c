#include "store/reviews.h"

#include "base/memory.h"
#include "store/packing.h"
#include "store/sql.h"

#include <math.h>

#define SELECT_REVIEW                                                                       \
    "SELECT reviews.id, user, item, item_name, rating, time, live, given_part, pros, cons," \
    " text, part, fold, user_residual, item_residual, mentions "

/* CROSS JOIN fixes which table leads. */
#define IN_ORDER                                                    \
    "FROM findings CROSS JOIN reviews ON reviews.id = review WHERE" \
    " generation = ?1 ORDER BY findings.id"
#define IN_GENERATION "FROM reviews CROSS JOIN findings ON review = reviews.id AND generation = ?1 "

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

static bool read_review(Query *query, Reviews *reviews, fire_error **err)
{
    Review review = {.id = query_integer(query, ID),
                     .time = query_integer(query, TIME),
                     .text = query_text(query, TEXT),
                     .pros = query_integer(query, PROS),
                     .cons = query_integer(query, CONS),
                     .rating = query_real(query, RATING),
                     .given_part = query_integer(query, GIVEN_PART),
                     .part = query_integer(query, PART),
                     .fold = query_integer(query, FOLD),
                     .live = query_integer(query, LIVE)};
    const char *item = query_text(query, ITEM);
    if (!item || !is_sound(&review))
        return store_damaged(query->store, "a review is malformed", err);
    return reviews_add(reviews, &review, query_text(query, USER), item,
                       query_text(query, ITEM_NAME), err);
}

static Reviews *read_reviews(Query *query, fire_error **err)
{
    g_autoptr(Reviews) reviews = reviews_new();
    while (query_next(query))
        if (!read_review(query, reviews, err))
            return NULL;
    return query_ok(query, err) ? g_steal_pointer(&reviews) : NULL;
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

bool store_cite(Store *store, int64_t generation, Citation citation, Quote *quote, fire_error **err)
{
    g_auto(Query) query =
        query_start(store, "SELECT text, mentions " IN_GENERATION "WHERE reviews.id = ?2",
                    VALUES(sql_integer(generation), sql_integer(citation.review)));
    const char *text = query_next(&query) ? query_text(&query, 0) : NULL;
    if (!text)
        return query_ok(&query, err);

    Packed packed = packed_column(&query, 1);
    size_t length = strlen(text);
    Unpacked cited;
    for (size_t m = 0; m <= citation.mention; m++)
        if (!unpack_mention(&packed, text, length, &cited))
            return store_damaged(store, "a quote is missing", err);
    *quote = (Quote){g_strndup(text + cited.mention.start, cited.mention.length),
                     g_strdup(cited.need), g_strdup(cited.feature)};
    return true;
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

bool store_put_review(Store *store, const Reviews *reviews, size_t row, fire_error **err)
{
    const Review *review = &reviews->rows[row];
    return store_run(
        store, "INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        VALUES(sql_integer(review->id), sql_text(string_table_text(reviews->users, review->user)),
               sql_text(string_table_text(reviews->items, review->item)),
               sql_text(reviews->item_names->pdata[review->item]), sql_real(review->rating),
               sql_integer(review->time), sql_integer(review->live),
               sql_integer(review->given_part), sql_integer(review->pros),
               sql_integer(review->cons), sql_text(review->text)),
        err);
}

bool store_put_findings(Store *store, int64_t generation, const Corpus *corpus, size_t row,
                        fire_error **err)
{
    const Review *review = &corpus->reviews->rows[row];
    g_autoptr(GByteArray) mentions = g_byte_array_sized_new(512);
    pack_mentions(mentions, corpus->mentions, row);
    return store_run(
        store, "INSERT INTO findings SELECT NULL, id, ?, ?, ?, ?, ?, ? FROM reviews WHERE id = ?",
        VALUES(sql_integer(generation), sql_integer(review->part), sql_integer(review->fold),
               sql_real(corpus->residuals[row].user), sql_real(corpus->residuals[row].item),
               sql_blob(mentions->data, mentions->len), sql_integer(review->id)),
        err);
}

/* The plus keeps SQLite from searching by item, which has far more reviews than a user. */
#define REPLACED "WHERE user = ?2 AND +item = ?3 AND (NOT live OR reviews.id < ?4)"

bool store_drop_replaced(Store *store, int64_t generation, const Reviews *reviews, size_t row,
                         size_t *count, fire_error **err)
{
    const Review *review = &reviews->rows[row];
    const Value *values =
        VALUES(sql_integer(generation), sql_text(string_table_text(reviews->users, review->user)),
               sql_text(string_table_text(reviews->items, review->item)), sql_integer(review->id));
    int64_t replaced;
    if (!store_integer(store, "SELECT count(*) " IN_GENERATION REPLACED, values, &replaced, err))
        return false;
    *count += replaced;
    return store_run(store, "DELETE FROM reviews " REPLACED, values, err);
}
