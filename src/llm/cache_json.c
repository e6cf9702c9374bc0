#include "llm/cache_json.h"

void cache_key(const char *kind, const char *name, char key[KEY_SIZE])
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(hash, (const guchar *)kind, -1);
    g_checksum_update(hash, (const guchar *)name, -1);
    g_strlcpy(key, g_checksum_get_string(hash), KEY_SIZE);
}

bool cache_load(const LlmCache *cache, const char *kind, const char *name, json_t **value,
                fire_error **err)
{
    char key[KEY_SIZE];
    cache_key(kind, name, key);
    g_autofree char *text = NULL;
    if (cache->get && !cache->get(cache->data, key, &text, err))
        return false;
    *value = text ? json_loads(text, 0, NULL) : NULL;
    return true;
}

bool cache_save(const LlmCache *cache, const char *kind, const char *name, const json_t *value,
                fire_error **err)
{
    char key[KEY_SIZE];
    cache_key(kind, name, key);
    g_autofree char *text = json_to_line(value);
    return cache_save_entries(cache, &(LlmEntry){key, text}, 1, err);
}

bool cache_save_entries(const LlmCache *cache, const LlmEntry *entries, size_t count,
                        fire_error **err)
{
    return !cache->put || count == 0 || cache->put(cache->data, entries, count, err);
}
