/* What many requests read from one state of a project, and costs much to read again. Values are
 * borrowed for as long as the cache is held, so nothing leaves one: a cache that is full or out of
 * date is replaced, and what is often asked for is soon back. Safe from many threads. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef enum {
    CACHED_ITEM,
    CACHED_ITEM_TEXT,
    CACHED_TRAITS,
    CACHED_CHANGE,
    CACHED_CHANGE_LEVEL,
    CACHED_CAPTION,
    CACHED_QUOTE,
    CACHED_KINDS
} CachedKind;

typedef struct ReadCache ReadCache;

/** A new reference to *current, which is first replaced if need be. Callers must take turns. */
ReadCache *read_cache_follow(ReadCache **current, int64_t data_stamp);
void read_cache_unref(ReadCache *cache);

/** NULL if it is not there. */
const void *read_cache_get(ReadCache *cache, CachedKind kind, const char *key);

/** Takes over `value`, which holds about so many bytes, and returns it or else the one that another
 *  thread put first. */
const void *read_cache_put(ReadCache *cache, CachedKind kind, const char *key, void *value,
                           GDestroyNotify free_value, size_t bytes);
