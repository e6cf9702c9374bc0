#include "project/read_cache.h"

#include <pthread.h>
#include <stdatomic.h>

enum { MOST_BYTES = 64 * 1000 * 1000, BYTES_AN_ENTRY = 128 };

typedef struct {
    void *value;
    GDestroyNotify free_value;
    char key[];
} CacheEntry;

struct ReadCache {
    atomic_int holders;
    atomic_size_t bytes;
    int64_t data_stamp;
    /* A list reads a hundred entries, and readers must not wait for each other. */
    pthread_rwlock_t lock;
    GHashTable *entries[CACHED_KINDS];
};

static void entry_free(void *data)
{
    CacheEntry *entry = data;
    entry->free_value(entry->value);
    g_free(entry);
}

static ReadCache *read_cache_new(int64_t data_stamp)
{
    ReadCache *cache = g_new(ReadCache, 1);
    *cache = (ReadCache){1, 0, data_stamp};
    pthread_rwlock_init(&cache->lock, NULL);
    for (CachedKind kind = 0; kind < CACHED_KINDS; kind++)
        cache->entries[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, entry_free);
    return cache;
}

void read_cache_unref(ReadCache *cache)
{
    if (!cache || --cache->holders)
        return;
    for (CachedKind kind = 0; kind < CACHED_KINDS; kind++)
        g_hash_table_unref(cache->entries[kind]);
    pthread_rwlock_destroy(&cache->lock);
    g_free(cache);
}

ReadCache *read_cache_follow(ReadCache **current, int64_t data_stamp)
{
    if (!*current || (*current)->data_stamp != data_stamp || (*current)->bytes > MOST_BYTES) {
        read_cache_unref(*current);
        *current = read_cache_new(data_stamp);
    }
    (*current)->holders++;
    return *current;
}

const void *read_cache_get(ReadCache *cache, CachedKind kind, const char *key)
{
    pthread_rwlock_rdlock(&cache->lock);
    const CacheEntry *entry = g_hash_table_lookup(cache->entries[kind], key);
    pthread_rwlock_unlock(&cache->lock);
    return entry ? entry->value : NULL;
}

const void *read_cache_put(ReadCache *cache, CachedKind kind, const char *key, void *value,
                           GDestroyNotify free_value, size_t bytes)
{
    size_t key_size = strlen(key) + 1;
    CacheEntry *entry = g_malloc(sizeof *entry + key_size);
    *entry = (CacheEntry){value, free_value};
    memcpy(entry->key, key, key_size);

    pthread_rwlock_wrlock(&cache->lock);
    const CacheEntry *earlier = g_hash_table_lookup(cache->entries[kind], key);
    if (!earlier)
        g_hash_table_insert(cache->entries[kind], entry->key, entry);
    pthread_rwlock_unlock(&cache->lock);
    if (earlier) {
        entry_free(entry);
        return earlier->value;
    }
    cache->bytes += bytes + key_size + BYTES_AN_ENTRY;
    return value;
}
