#include "project/ranker_cache.h"

#include "base/memory.h"
#include "rank/training.h"
#include "store/generations.h"

/* A replaced profile is kept until the next load, since an older copy may be in use. */
enum { MOST_KEPT_PROFILES = 20 * 1000 };

struct SharedRanker {
    atomic_int holders;
    Ranker *ranker;
    int64_t erasures;
    SharedRanker *loaded; /* What this is a copy of; or NULL, and it holds the following. */
    Generation *generation;
    Items *items;
    GPtrArray *later_profiles;
};

struct RankerCache {
    pthread_mutex_t mutex;
    SharedRanker *current;
    Head head;        /* When it was last brought up to date. */
    int64_t last_row; /* Of the profiles that it has seen. */
};

static SharedRanker *shared_ranker_ref(SharedRanker *shared)
{
    shared->holders++;
    return shared;
}

void shared_ranker_unref(SharedRanker *shared)
{
    if (!shared || --shared->holders)
        return;
    ranker_free(shared->ranker);
    shared_ranker_unref(shared->loaded);
    generation_unref(shared->generation);
    items_unref(shared->items);
    g_clear_pointer(&shared->later_profiles, g_ptr_array_unref);
    g_free(shared);
}

const Ranker *shared_ranker(const SharedRanker *shared)
{
    return shared->ranker;
}

int64_t shared_ranker_erasures(const SharedRanker *shared)
{
    return shared->erasures;
}

RankerCache *ranker_cache_new(void)
{
    RankerCache *cache = g_new0(RankerCache, 1);
    pthread_mutex_init(&cache->mutex, NULL);
    return cache;
}

void ranker_cache_free(RankerCache *cache)
{
    shared_ranker_unref(cache->current);
    pthread_mutex_destroy(&cache->mutex);
    g_free(cache);
}

static void replace(RankerCache *cache, SharedRanker *shared)
{
    shared_ranker_unref(cache->current);
    cache->current = shared;
}

/* Loading */

static Ranker *load_ranker(GBytes *saved, const Generation *generation, const ItemList *list,
                           const Catalog *catalog, fire_error **err)
{
    g_autofree ItemFacts *items = try_new(ItemFacts, list->count, err);
    if (!items)
        return NULL;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < list->count; i++) {
        g_ptr_array_add(texts, item_text(catalog, list->ids[i], list->names[i]));
        items[i] = (ItemFacts){list->ids[i], list->names[i], texts->pdata[i], list->profiles[i]};
    }
    return ranker_load(saved, generation->model, items, list->count, err);
}

static GBytes *saved_signals(const RankerCache *cache, const Access *access, fire_error **err)
{
    if (cache->current && cache->head.model_stamp == access->head.model_stamp)
        return g_bytes_ref(cache->current->ranker->saved);
    return store_learned(access->store, access->head.generation,
                         artifact_specs[ARTIFACT_SIGNALS].name, err);
}

static bool load(RankerCache *cache, Access *access, const Catalog *catalog, fire_error **err)
{
    g_autoptr(GBytes) saved = saved_signals(cache, access, err);
    g_autoptr(json_t) json = saved ? store_learned_json(access->store, access->head.generation,
                                                        artifact_specs[ARTIFACT_BLEND].name, err)
                                   : NULL;
    replace(cache, NULL);
    g_autoptr(SharedRanker) shared = g_new(SharedRanker, 1);
    *shared = (SharedRanker){1, .erasures = (int64_t)json_number_at(json, "erasures"),
                             .generation = generation_ref(access->generation),
                             .items = json ? access_items(access, err) : NULL,
                             .later_profiles = g_ptr_array_new_with_free_func(g_free)};
    if (!shared->items)
        return false;
    shared->ranker =
        load_ranker(saved, shared->generation, items_list(shared->items), catalog, err);
    if (!shared->ranker)
        return false;
    Blend blend = ranker_blend_from_json(shared->ranker, json_object_get(json, "signals"));
    ranker_set_blend(shared->ranker, &blend);
    cache->last_row = items_list(shared->items)->last_row;
    cache->current = g_steal_pointer(&shared);
    return true;
}

/* Following changes */

typedef struct {
    const Ranker *ranker;
    const Catalog *catalog;
    GArray *items; /* Of ItemFacts, with the ranker's own ids. */
    bool needs_load;
} Changes;

static void note_change(void *context, const char *id, const char *name,
                        uint32_t reviews G_GNUC_UNUSED)
{
    Changes *changes = context;
    g_autofree char *text = item_text(changes->catalog, id, name);
    if (ranker_has(changes->ranker, &(ItemFacts){id, name, text}))
        g_array_append_vals(
            changes->items,
            &(ItemFacts){changes->ranker->items.ids[ranker_find(changes->ranker, id)]}, 1);
    else
        changes->needs_load = true;
}

static SharedRanker *loaded_of(SharedRanker *shared)
{
    return shared->loaded ? shared->loaded : shared;
}

static bool take_profiles(RankerCache *cache, GenerationRef ref, GArray *items, fire_error **err)
{
    SharedRanker *loaded = loaded_of(cache->current);
    for (size_t i = 0; i < items->len; i++) {
        ItemFacts *item = &g_array_index(items, ItemFacts, i);
        Profile *profile = NULL;
        if (!store_profile(ref, OWNER_ITEM, item->id, &profile, NULL, err))
            return false;
        g_ptr_array_add(loaded->later_profiles, profile);
        item->profile = profile;
    }
    Ranker *ranker = ranker_with_profiles(cache->current->ranker, (const ItemFacts *)items->data,
                                          items->len, err);
    if (!ranker)
        return false;
    SharedRanker *copy = g_new(SharedRanker, 1);
    *copy = (SharedRanker){1, ranker, loaded->erasures, shared_ranker_ref(loaded)};
    replace(cache, copy);
    return true;
}

static bool follow(RankerCache *cache, Access *access, const Catalog *catalog, fire_error **err)
{
    GenerationRef ref = generation_in(access->generation, access->store);
    g_autoptr(GArray) items = g_array_new(false, false, sizeof(ItemFacts));
    Changes changes = {cache->current->ranker, catalog, items};
    int64_t last_row = cache->last_row;
    g_autoptr(json_t) counts = store_counts(access->store, ref.generation, err);
    if (!counts || !store_each_item_name(ref, &last_row, note_change, &changes, err))
        return false;
    if (changes.needs_load ||
        (size_t)json_number_at(counts, "items") != changes.ranker->order_count ||
        loaded_of(cache->current)->later_profiles->len + items->len > MOST_KEPT_PROFILES)
        return load(cache, access, catalog, err);
    if (items->len && !take_profiles(cache, ref, items, err))
        return false;
    cache->last_row = last_row;
    return true;
}

static bool bring_up_to_date(RankerCache *cache, Access *access, fire_error **err)
{
    bool same_model = cache->current && cache->head.model_stamp == access->head.model_stamp;
    if (same_model && cache->head.data_stamp == access->head.data_stamp)
        return true;
    SharedCatalog *catalog = access_catalog(access, err);
    bool ok = catalog && (same_model ? follow : load)(cache, access, catalog->catalog, err);
    shared_catalog_unref(catalog);
    if (ok)
        cache->head = access->head;
    return ok;
}

SharedRanker *ranker_cache_get(RankerCache *cache, Access *access, fire_error **err)
{
    pthread_mutex_lock(&cache->mutex);
    SharedRanker *shared =
        bring_up_to_date(cache, access, err) ? shared_ranker_ref(cache->current) : NULL;
    pthread_mutex_unlock(&cache->mutex);
    return shared;
}
