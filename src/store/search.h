/* Full-text search of the reviews, by SQLite's FTS5. */
#pragma once

#include "store/store.h"

/** Rewrites the index without the words of deleted reviews, which until then it only masks. */
bool store_scrub_index(Store *store, fire_error **err);

/** A search within one read transaction. It ignores case, accents and endings. */
typedef struct TextSearch TextSearch;

/** `typed` has words that must all occur, and phrases in double quotes. Nothing else is syntax.
 * Only the reviews of `item` need be found, unless it is NULL. */
TextSearch *store_search(Store *store, const char *typed, const char *item, fire_error **err);
void text_search_free(TextSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextSearch, text_search_free)

bool text_search_found(const TextSearch *search, int64_t review);

/** An array of Span: where a review that was found has the words. */
GArray *text_search_spans(const TextSearch *search, int64_t review, fire_error **err);
