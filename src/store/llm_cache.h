/* An LLM's answers, each with the user and the item whose words it may hold. */
#pragma once

#include "llm/cache.h"
#include "store/store.h"

/** As LlmCache's `get`. */
bool store_answer(Store *store, const char *key, char **text, fire_error **err);

/** Where the entry's owner has a review but no item, that review must be in the store, or else
 *  nothing is saved. Needs a transaction. */
bool store_put_answer(Store *store, const LlmEntry *entry, fire_error **err);

/** Deletes the answers that have no owner and that give an aspect this name. */
bool store_drop_naming(Store *store, const char *name, fire_error **err);

/** Counts the tickets that place a question in the uploaded `file`. It reads every answer. */
bool store_count_tickets(Store *store, const char *file, int64_t *count, fire_error **err);
