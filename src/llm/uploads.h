/* The files of reviews that a provider holds for us. Each is recorded in the cache from its upload
 * until the provider has deleted it and its results, so a deletion that fails is tried again. */
#pragma once

#include "base/options.h"
#include "llm/cache.h"

/** An object, by the file's id. Each record has "server" and, as they become known: "batch", its
 *  id; "tickets", how many it had; "tokens", its prompts'; "queued", those with the tokens that
 *  were queued before it; and "unwanted". */
json_t *uploads_load(const LlmCache *cache, fire_error **err);

/** Adds `members`, which it takes over, to the file's record. NULL removes the record. */
bool uploads_record(const LlmCache *cache, const char *file, json_t *members, fire_error **err);

/** Cancels and deletes the unwanted uploads that this server holds, with their results. Gives, for
 *  g_free, a sentence on those that remain anywhere, or "". Fails only if the cache does. */
char *uploads_delete_unwanted(const LlmCache *cache, const fire_options *options, fire_error **err);
