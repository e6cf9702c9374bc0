#include "project/cached_reads.h"

#include "rank/training.h"
#include "store/item_changes.h"
#include "store/reviews.h"
#include "store/traits.h"

/* With its block's overhead. */
static size_t text_bytes(const char *text)
{
    return text ? strlen(text) + 2 * sizeof text : 0;
}

static void item_free(void *data)
{
    CachedItem *item = data;
    g_free(item->profile);
    g_free(item->name);
    g_free(item);
}

const CachedItem *cached_item(const CachedReader *reader, const char *item, fire_error **err)
{
    const CachedItem *kept = read_cache_get(reader->cache, CACHED_ITEM, item);
    CachedItem read;
    if (kept || !store_profile(reader->ref, OWNER_ITEM, item, &read.profile, &read.name, err))
        return kept;
    return read_cache_put(reader->cache, CACHED_ITEM, item, g_memdup2(&read, sizeof read),
                          item_free,
                          (read.profile ? profile_size(read.profile) : 0) + text_bytes(read.name));
}

static void item_text_free(void *data)
{
    ItemText *text = data;
    g_free(text->text);
    g_array_unref(text->phrases);
    g_free(text);
}

const ItemText *cached_item_text(const CachedReader *reader, const Catalog *catalog,
                                 const char *item, fire_error **err)
{
    const ItemText *kept = read_cache_get(reader->cache, CACHED_ITEM_TEXT, item);
    const CachedItem *named = kept ? NULL : cached_item(reader, item, err);
    if (!named)
        return kept;
    char *text = item_text(catalog, item, named->name);
    ItemText read = {text ? text : g_strdup(""), text_phrases(text)};
    return read_cache_put(reader->cache, CACHED_ITEM_TEXT, item, g_memdup2(&read, sizeof read),
                          item_text_free, text_bytes(text) + read.phrases->len * sizeof(Keyphrase));
}

const Traits *cached_traits(const CachedReader *reader, const char *item, fire_error **err)
{
    const Traits *kept = read_cache_get(reader->cache, CACHED_TRAITS, item);
    Traits *read = kept ? NULL : store_traits(reader->ref, item, err);
    if (!read)
        return kept;
    return read_cache_put(reader->cache, CACHED_TRAITS, item, read, (GDestroyNotify)traits_free,
                          traits_size(read));
}

static const double *cached_level(const CachedReader *reader, fire_error **err)
{
    const double *kept = read_cache_get(reader->cache, CACHED_CHANGE_LEVEL, "");
    double read;
    if (kept || !store_changes_level(reader->ref, &read, err))
        return kept;
    return read_cache_put(reader->cache, CACHED_CHANGE_LEVEL, "", g_memdup2(&read, sizeof read),
                          g_free, sizeof read);
}

static bool read_change(const CachedReader *reader, const char *item, ItemChange *change,
                        fire_error **err)
{
    g_autofree ItemChanges *changes = NULL;
    if (!store_saved_changes(reader->ref, item, &changes, err))
        return false;
    if (!changes || !changes->count || changes->p > LARGEST_CHANGE_P)
        return true;
    const double *level = cached_level(reader, err);
    if (level && changes->p <= *level)
        *change = *item_changes_latest(changes);
    return level != NULL;
}

const ItemChange *cached_change(const CachedReader *reader, const char *item, fire_error **err)
{
    const ItemChange *kept = read_cache_get(reader->cache, CACHED_CHANGE, item);
    ItemChange read = {0};
    if (kept || !read_change(reader, item, &read, err))
        return kept;
    return read_cache_put(reader->cache, CACHED_CHANGE, item, g_memdup2(&read, sizeof read), g_free,
                          sizeof read);
}

const Quote *cached_quote(const CachedReader *reader, Citation citation, fire_error **err)
{
    /* The mention and then the review, as digits of base 64 that are never NUL. */
    char key[24] = {0}, *digit = key;
    for (uint64_t left = citation.mention; left; left /= 64)
        *digit++ = (char)('0' + left % 64);
    *digit++ = ' ';
    for (uint64_t left = (uint64_t)citation.review; left; left /= 64)
        *digit++ = (char)('0' + left % 64);

    const Quote *kept = read_cache_get(reader->cache, CACHED_QUOTE, key);
    Quote *read =
        kept ? NULL : store_cite(reader->ref.store, reader->ref.generation, citation, err);
    if (!read)
        return kept;
    return read_cache_put(reader->cache, CACHED_QUOTE, key, read, g_free,
                          sizeof *read + read->length + text_bytes(read->feature));
}
