/* Small texts that cost much to find again, such as quotes and captions. Each holds for one data
 * stamp, so any change to the project empties the cache. Safe from many threads. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TextCache TextCache;

TextCache *text_cache_new(void);
void text_cache_free(TextCache *cache);

/** Whether the key is there. If so, sets texts[count] to copies, for g_free. */
bool text_cache_get(TextCache *cache, int64_t stamp, const char *key, char **texts, size_t count);

/** Copies the key and the texts. Any text may be NULL. */
void text_cache_put(TextCache *cache, int64_t stamp, const char *key, char *const *texts,
                    size_t count);
