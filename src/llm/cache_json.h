/* JSON in the cache: answers, and the client's own records. With no cache, nothing is kept. */
#pragma once

#include "base/json.h"
#include "llm/cache.h"

enum { KEY_SIZE = 33 };

void cache_key(const char *kind, const char *name, char key[KEY_SIZE]);

/** Sets *value, which you free, to NULL if the cache has no JSON under that kind and name. */
bool cache_load(const LlmCache *cache, const char *kind, const char *name, json_t **value,
                fire_error **err);

/** Saves a record that holds nobody's words. */
bool cache_save(const LlmCache *cache, const char *kind, const char *name, const json_t *value,
                fire_error **err);

bool cache_save_entries(const LlmCache *cache, const LlmEntry *entries, size_t count,
                        fire_error **err);
