#include "store/search.h"

#include "base/limits.h"
#include "store/sql.h"
#include "text/span.h"

bool store_scrub_index(Store *store, fire_error **err)
{
    return store_run_script(store, "INSERT INTO review_search (review_search) VALUES ('optimize')",
                            err);
}

struct TextSearch {
    Store *store;
    char *expression;
    GArray *found; /* Of int64_t, rising. */
};

static bool has_word(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            return true;
    return false;
}

/* Each word or phrase becomes a string, in which FTS5 sees no operator. */
static char *expression_of(const char *typed)
{
    g_autoptr(GString) plain = g_string_new(typed);
    g_string_replace(plain, "“", "\"", 0);
    g_string_replace(plain, "”", "\"", 0);
    g_auto(GStrv) parts = g_strsplit(plain->str, "\"", -1);
    GString *expression = g_string_new(NULL);
    for (size_t p = 0; parts[p]; p++) {
        g_auto(GStrv) terms = g_strsplit(parts[p], " ", p % 2 ? 1 : -1);
        for (char **term = terms; *term; term++)
            if (has_word(*term))
                g_string_append_printf(expression, "\"%s\" ", *term);
    }
    return g_string_free(expression, false);
}

/* A file of format 1 has no index. The empty project that stands in for its missing tables is in
 * memory, so the reviews are indexed there, until the transaction ends. */
static bool index_in_memory(Store *store, const char *item, fire_error **err)
{
    return store_run(store,
                     "INSERT INTO empty.reviews SELECT * FROM main.reviews"
                     " WHERE item = coalesce(?, item)",
                     VALUES(sql_text(item)), err) &&
           store_index_reviews(store, err);
}

TextSearch *store_search(Store *store, const char *typed, const char *item, fire_error **err)
{
    if (strlen(typed) > MAX_ID_BYTES || !g_utf8_validate(typed, -1, NULL))
        return fail_null(err, FIRE_BAD_INPUT, "a search must be UTF-8, and at most 1 kB");
    g_autoptr(TextSearch) search = g_new(TextSearch, 1);
    *search = (TextSearch){store, expression_of(typed), g_array_new(false, false, sizeof(int64_t))};
    if (!*search->expression)
        return fail_null(err, FIRE_BAD_INPUT, "the search \"%s\" has no word", typed);
    if (store->format < STORE_FORMAT && !index_in_memory(store, item, err))
        return NULL;

    g_auto(Query) query = query_start(store, "SELECT rowid FROM review_search(?) ORDER BY rowid",
                                      VALUES(sql_text(search->expression)));
    while (query_next(&query))
        g_array_append_vals(search->found, &(int64_t){query_integer(&query, 0)}, 1);
    return query_ok(&query, err) ? g_steal_pointer(&search) : NULL;
}

void text_search_free(TextSearch *search)
{
    if (!search)
        return;
    g_free(search->expression);
    g_array_unref(search->found);
    g_free(search);
}

bool text_search_found(const TextSearch *search, int64_t review)
{
    return g_array_binary_search(search->found, &review, compare_row_ids, NULL);
}

/* No UTF-8 holds the two bytes that mark a match. */
GArray *text_search_spans(const TextSearch *search, int64_t review, fire_error **err)
{
    enum { OPENS = 0xFE, CLOSES = 0xFF };
    g_auto(Query) query = query_start(
        search->store,
        "SELECT highlight(review_search, 0, x'FE', x'FF') FROM review_search(?) WHERE rowid = ?",
        VALUES(sql_text(search->expression), sql_integer(review)));
    size_t size = 0;
    const uint8_t *marked = query_next(&query) ? query_blob(&query, 0, &size) : NULL;
    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(Span));
    Span span = {0};
    for (size_t at = 0; at < size; at++)
        if (marked[at] == OPENS)
            span.start = span.end;
        else if (marked[at] == CLOSES)
            g_array_append_val(spans, span);
        else
            span.end++;
    return query_ok(&query, err) ? g_steal_pointer(&spans) : NULL;
}
