/* A full cache is emptied, which needs no order of use: what is often asked for is soon back. */
#include "project/text_cache.h"

#include <glib.h>
#include <pthread.h>

enum { MOST_BYTES = 32 * 1000 * 1000, BYTES_AN_ENTRY = 64, CHUNK_BYTES = 1 << 16 };

struct TextCache {
    pthread_mutex_t mutex;
    int64_t stamp;
    size_t bytes;
    GStringChunk *strings;
    GHashTable *entries; /* From a key to an array of its texts. All the strings are above. */
};

TextCache *text_cache_new(void)
{
    TextCache *cache = g_new0(TextCache, 1);
    pthread_mutex_init(&cache->mutex, NULL);
    cache->strings = g_string_chunk_new(CHUNK_BYTES);
    cache->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return cache;
}

void text_cache_free(TextCache *cache)
{
    g_hash_table_unref(cache->entries);
    g_string_chunk_free(cache->strings);
    pthread_mutex_destroy(&cache->mutex);
    g_free(cache);
}

bool text_cache_get(TextCache *cache, int64_t stamp, const char *key, char **texts, size_t count)
{
    pthread_mutex_lock(&cache->mutex);
    char **kept = stamp == cache->stamp ? g_hash_table_lookup(cache->entries, key) : NULL;
    for (size_t t = 0; kept && t < count; t++)
        texts[t] = g_strdup(kept[t]);
    pthread_mutex_unlock(&cache->mutex);
    return kept != NULL;
}

static char *keep(TextCache *cache, const char *text)
{
    if (!text)
        return NULL;
    cache->bytes += strlen(text) + 1;
    return g_string_chunk_insert(cache->strings, text);
}

void text_cache_put(TextCache *cache, int64_t stamp, const char *key, char *const *texts,
                    size_t count)
{
    pthread_mutex_lock(&cache->mutex);
    if (stamp != cache->stamp || cache->bytes > MOST_BYTES) {
        g_hash_table_remove_all(cache->entries);
        g_string_chunk_clear(cache->strings);
        cache->stamp = stamp;
        cache->bytes = 0;
    }
    char **kept = g_new(char *, count);
    for (size_t t = 0; t < count; t++)
        kept[t] = keep(cache, texts[t]);
    g_hash_table_insert(cache->entries, keep(cache, key), kept);
    cache->bytes += BYTES_AN_ENTRY;
    pthread_mutex_unlock(&cache->mutex);
}
