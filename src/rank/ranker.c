/* What is saved: a hash of each item's id and of its text, and then each signal's name and blocks.
 * The ids themselves come from the project, so an erased item leaves nothing here to find. */
#include "rank/ranker.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/random.h"

enum { ITEMS_AT_ONCE = 64 };

typedef struct {
    uint64_t id, text;
} ItemHashes;

/* Saving */

static bool save_items(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    g_autofree ItemHashes *hashes = try_new(ItemHashes, input->item_count, err);
    if (!hashes)
        return false;
    for (size_t i = 0; i < input->item_count; i++)
        hashes[i] =
            (ItemHashes){hash_text(0, input->items[i].id), hash_text(0, input->items[i].text)};
    blocks_append(saved, hashes, input->item_count * sizeof *hashes);
    return true;
}

static bool fit_signal(const Signal *signal, const SignalInput *input, GByteArray *saved,
                       fire_error **err)
{
    const char *name = term_kind_name(signal->kind);
    blocks_append(saved, name, strlen(name));
    return signal->fit(input, saved, err);
}

/* Signals with links come first and fixed ones last, so that a feature has the same place whether
 * or not those are left out. */
typedef enum { GROUP_LINKED, GROUP_FITTED, GROUP_FIXED } SignalGroup;

static SignalGroup group_of(const Signal *signal)
{
    return signal->links ? GROUP_LINKED : signal->fixed ? GROUP_FIXED : GROUP_FITTED;
}

GBytes *ranker_fit_signals(const SignalInput *input, bool fixed, fire_error **err)
{
    g_autoptr(GByteArray) saved = g_byte_array_new();
    bool ok = save_items(input, saved, err);
    for (SignalGroup group = 0; group <= (fixed ? GROUP_FIXED : GROUP_FITTED); group++)
        for (const Signal *const *signal = signals; ok && *signal; signal++)
            ok = group_of(*signal) != group || fit_signal(*signal, input, saved, err);
    return ok ? g_byte_array_free_to_bytes(g_steal_pointer(&saved)) : NULL;
}

/* Loading */

void ranker_free(Ranker *ranker)
{
    if (!ranker)
        return;
    g_free(ranker->items.profiles);
    item_ratings_clear(&ranker->items.ratings);
    g_free(ranker->priors);
    g_free(ranker->ceilings);
    if (!ranker->is_copy) {
        for (size_t s = 0; s < ranker->signal_count; s++)
            if (ranker->signals[s].signal->free)
                ranker->signals[s].signal->free(ranker->signals[s].state);
        g_free(ranker->items.ids);
        g_free(ranker->items.names);
        g_free(ranker->text_hashes);
        g_free(ranker->order);
        g_hash_table_unref(ranker->numbers);
        g_string_chunk_free(ranker->ids);
        g_bytes_unref(ranker->saved);
    }
    g_free(ranker);
}

static bool allocate_own(Ranker *ranker, size_t items, const ItemRatings *ratings, fire_error **err)
{
    ranker->items.profiles = try_new(const Profile *, items, err);
    ranker->priors = try_new(double, items, err);
    ranker->ceilings = try_new(double, items, err);
    return item_ratings_init(&ranker->items.ratings, ranker->items.model, items, ratings, err) &&
           ranker->items.profiles && ranker->priors && ranker->ceilings;
}

static bool allocate(Ranker *ranker, size_t items, fire_error **err)
{
    ranker->items.ids = try_new(const char *, items, err);
    ranker->items.names = try_new(const char *, items, err);
    ranker->text_hashes = try_new(uint64_t, items, err);
    ranker->order = try_new(uint32_t, items, err);
    return ranker->items.ids && ranker->items.names && ranker->text_hashes && ranker->order &&
           allocate_own(ranker, items, NULL, err);
}

static void number_items(Ranker *ranker, const ItemHashes *fitted, const ItemFacts *facts,
                         size_t count, const char **new_texts)
{
    RankedItems *items = &ranker->items;
    g_autoptr(HashIndex) by_hash = hash_index_new(sizeof(uint32_t));
    for (uint32_t i = 0; i < items->fitted; i++)
        *(uint32_t *)hash_index_enter(by_hash, fitted[i].id) = i;

    items->count = items->fitted;
    for (const ItemFacts *item = facts; item < facts + count; item++) {
        const uint32_t *known = hash_index_find(by_hash, hash_text(0, item->id));
        size_t number = known && !items->ids[*known] ? *known : items->count++;
        items->ids[number] = g_string_chunk_insert(ranker->ids, item->id);
        items->names[number] = item->name;
        items->profiles[number] = item->profile;
        ranker->text_hashes[number] = hash_text(0, item->text);
        if (number >= items->fitted || ranker->text_hashes[number] != fitted[number].text)
            new_texts[number] = item->text ? item->text : "";
        ranker->order[ranker->order_count++] = number;
        g_hash_table_insert(ranker->numbers, (char *)items->ids[number],
                            GSIZE_TO_POINTER(number + 1));
    }
}

static void rate_items(Ranker *ranker, size_t first, size_t count)
{
    RankedItems *items = &ranker->items;
    item_ratings_set(&items->ratings, items->model, items->profiles, first, count);
}

static const Signal *signal_named(const char *name, size_t length)
{
    for (const Signal *const *signal = signals; *signal; signal++) {
        const char *own = term_kind_name((*signal)->kind);
        if (strlen(own) == length && memcmp(own, name, length) == 0)
            return *signal;
    }
    return NULL;
}

static bool load_signal(Ranker *ranker, BlockReader *reader, const char *const *new_texts,
                        fire_error **err)
{
    size_t length = 0;
    const char *name = blocks_next(reader, 1, &length, err);
    const Signal *signal = name ? signal_named(name, length) : NULL;
    if (!signal || ranker_state(ranker, signal) ||
        (signal->links && ranker->link_feature_count < ranker->feature_count))
        return blocks_damaged(err);
    void *state = signal->load(reader, &ranker->items, new_texts, err);
    if (!state)
        return false;

    size_t count = signal_feature_count(signal);
    ranker->signals[ranker->signal_count++] =
        (LoadedSignal){signal, state, ranker->feature_count, count};
    ranker->feature_count += count;
    ranker->link_feature_count += signal->links ? count : 0;
    g_assert(ranker->feature_count <= MOST_FEATURES &&
             ranker->link_feature_count <= MOST_LINK_FEATURES);
    return true;
}

Ranker *ranker_load(GBytes *saved, const Model *model, const ItemFacts *items, size_t count,
                    fire_error **err)
{
    g_autoptr(Ranker) ranker = g_new0(Ranker, 1);
    ranker->items.model = model;
    ranker->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    ranker->ids = g_string_chunk_new(4096);
    ranker->saved = g_bytes_ref(saved);

    const char *bytes = g_bytes_get_data(saved, NULL);
    BlockReader reader = {bytes, bytes + g_bytes_get_size(saved)};
    const ItemHashes *fitted = blocks_next(&reader, sizeof *fitted, &ranker->items.fitted, err);
    g_autofree const char **new_texts = try_new(const char *, ranker->items.fitted + count, err);
    if (!fitted || !new_texts || !allocate(ranker, ranker->items.fitted + count, err))
        return NULL;

    number_items(ranker, fitted, items, count, new_texts);
    rate_items(ranker, 0, ranker->items.count);
    while (reader.at < reader.end)
        if (!load_signal(ranker, &reader, new_texts, err))
            return NULL;
    return g_steal_pointer(&ranker);
}

const void *ranker_state(const Ranker *ranker, const Signal *signal)
{
    for (size_t s = 0; s < ranker->signal_count; s++)
        if (ranker->signals[s].signal == signal)
            return ranker->signals[s].state;
    return NULL;
}

const Feature *ranker_feature(const Ranker *ranker, size_t feature)
{
    const LoadedSignal *loaded = ranker->signals;
    while (feature >= loaded->first + loaded->count)
        loaded++;
    return &loaded->signal->features[feature - loaded->first];
}

/* Priors */

void ranker_item_features(const Ranker *ranker, size_t first, size_t count,
                          float features[][MOST_FEATURES])
{
    float own[ITEMS_AT_ONCE][SIGNAL_FEATURES];
    memset(features, 0, count * sizeof *features);
    for (const LoadedSignal *s = ranker->signals; s < ranker->signals + ranker->signal_count; s++)
        for (size_t done = 0; s->signal->score_items && done < count; done += ITEMS_AT_ONCE) {
            size_t batch = MIN(count - done, ITEMS_AT_ONCE);
            s->signal->score_items(s->state, &ranker->items, first + done, batch, own);
            for (size_t i = 0; i < batch; i++)
                memcpy(&features[done + i][s->first], own[i], s->count * sizeof(float));
        }
}

double ranker_signal_prior(const Ranker *ranker, const LoadedSignal *signal, const float *features)
{
    double sum = 0;
    for (size_t f = signal->first; f < signal->first + signal->count; f++)
        sum += (double)ranker->blend.weights[f] * (features[f] - ranker->blend.means[f]);
    return sum;
}

static void set_priors(Ranker *ranker, size_t first, size_t count)
{
    float features[ITEMS_AT_ONCE][MOST_FEATURES];
    ranker_item_features(ranker, first, count, features);
    for (size_t i = 0; i < count; i++) {
        ranker->priors[first + i] = 0;
        for (size_t s = 0; s < ranker->signal_count; s++)
            ranker->priors[first + i] +=
                ranker_signal_prior(ranker, &ranker->signals[s], features[i]);
    }
}

static void set_ceilings(Ranker *ranker)
{
    double ceiling = -INFINITY;
    for (size_t k = ranker->order_count; k-- > 0;)
        ranker->ceilings[k] = ceiling = fmax(ceiling, ranker->priors[ranker->order[k]]);
}

static int by_falling_prior(const void *a, const void *b, void *priors)
{
    double left = ((const double *)priors)[*(const uint32_t *)a];
    double right = ((const double *)priors)[*(const uint32_t *)b];
    return (left < right) - (left > right);
}

void ranker_set_blend(Ranker *ranker, const Blend *blend)
{
    ranker->blend = *blend;
    for (size_t first = 0; first < ranker->items.count; first += ITEMS_AT_ONCE)
        set_priors(ranker, first, MIN(ranker->items.count - first, ITEMS_AT_ONCE));
    g_sort_array(ranker->order, ranker->order_count, sizeof *ranker->order, by_falling_prior,
                 ranker->priors);
    set_ceilings(ranker);
}

/* Changes */

bool ranker_has(const Ranker *ranker, const ItemFacts *item)
{
    uint32_t number = ranker_find(ranker, item->id);
    return number != NO_ITEM && ranker->text_hashes[number] == hash_text(0, item->text) &&
           g_strcmp0(ranker->items.names[number], item->name) == 0;
}

Ranker *ranker_with_profiles(const Ranker *ranker, const ItemFacts *items, size_t count,
                             fire_error **err)
{
    g_autoptr(Ranker) copy = g_memdup2(ranker, sizeof *ranker);
    copy->is_copy = true;
    if (!allocate_own(copy, ranker->items.count, &ranker->items.ratings, err))
        return NULL;
    memcpy(copy->items.profiles, ranker->items.profiles, ranker->items.count * sizeof(Profile *));
    memcpy(copy->priors, ranker->priors, ranker->items.count * sizeof *copy->priors);
    for (size_t i = 0; i < count; i++) {
        uint32_t number = ranker_find(ranker, items[i].id);
        copy->items.profiles[number] = items[i].profile;
        rate_items(copy, number, 1);
        set_priors(copy, number, 1);
    }
    set_ceilings(copy);
    return g_steal_pointer(&copy);
}

/* The blend as JSON */

json_t *ranker_blend_to_json(const Ranker *ranker)
{
    const Blend *blend = &ranker->blend;
    json_t *json = json_object();
    for (const LoadedSignal *s = ranker->signals; s < ranker->signals + ranker->signal_count; s++) {
        json_t *features = json_object();
        for (size_t f = s->first; f < s->first + s->count; f++)
            json_object_set_new(features, ranker_feature(ranker, f)->name,
                                json_pack("{sf sf sf}", "weight", blend->weights[f], "spread",
                                          blend->spreads[f], "mean", blend->means[f]));
        json_object_set_new(json, term_kind_name(s->signal->kind), features);
    }
    return json;
}

Blend ranker_blend_from_json(const Ranker *ranker, const json_t *json)
{
    Blend blend = {0};
    for (const LoadedSignal *s = ranker->signals; s < ranker->signals + ranker->signal_count; s++)
        for (size_t f = s->first; f < s->first + s->count; f++) {
            const json_t *feature =
                json_object_get(json_object_get(json, term_kind_name(s->signal->kind)),
                                ranker_feature(ranker, f)->name);
            double spread = json_number_at(feature, "spread");
            blend.weights[f] = (float)fmax(0, json_number_at(feature, "weight"));
            blend.spreads[f] = spread > 0 ? (float)spread : 1;
            blend.means[f] = (float)json_number_at(feature, "mean");
        }
    return blend;
}
