#include "edit/erase_phrases.h"

#include "aspects/corrections.h"
#include "store/corrections.h"
#include "store/erasure.h"
#include "store/generations.h"
#include "store/llm_cache.h"

/* The phrases that are gone, and those of them that one list held. */
typedef struct {
    GHashTable *gone;
    GPtrArray *dropped;
} Loss;

/* A name or a wording may have been built around one of the list's phrases. */
static bool is_lost(Loss loss, const char *wording)
{
    bool lost = wording && g_hash_table_contains(loss.gone, wording);
    for (guint p = 0; wording && p < loss.dropped->len; p++)
        lost = lost || strstr(wording, loss.dropped->pdata[p]);
    return lost;
}

static bool forget_in_aspect(Store *store, Aspects *aspects, size_t number, GHashTable *gone,
                             fire_error **err)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    Loss loss = {gone, dropped};
    Aspect *aspect = &aspects->rows[number];
    char **kept = aspect->phrases;
    for (char **phrase = aspect->phrases; *phrase; phrase++)
        if (g_hash_table_contains(gone, *phrase))
            g_ptr_array_add(dropped, *phrase);
        else
            *kept++ = *phrase;
    *kept = NULL;

    if (is_lost(loss, aspect->name)) {
        if (!store_drop_naming(store, aspect->name, err))
            return false;
        aspect_rename_freely(aspects, number);
    }
    if (is_lost(loss, aspect->need))
        g_set_str(&aspect->need, aspect->name);
    if (is_lost(loss, aspect->praise))
        g_clear_pointer(&aspect->praise, g_free);
    if (is_lost(loss, aspect->fault))
        g_clear_pointer(&aspect->fault, g_free);
    return true;
}

static bool forget_in_aspects(Store *store, int64_t generation, GHashTable *gone, fire_error **err)
{
    g_autoptr(json_t) before = store_learned_json(store, generation, "aspects", err);
    g_autoptr(Aspects) aspects = before ? aspects_from_json(before, err) : NULL;
    if (!aspects)
        return false;
    for (size_t a = 0; a < aspects->count; a++)
        if (!forget_in_aspect(store, aspects, a, gone, err))
            return false;

    g_autoptr(json_t) after = aspects_to_json(aspects);
    g_autoptr(GBytes) bytes = json_to_bytes(after);
    return store_put_learned(store, generation, "aspects", bytes, err);
}

static void forget_in_subject(json_t *subject, GHashTable *gone)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    json_t *phrases = json_object_get(subject, "phrases");
    for (size_t p = json_array_size(phrases); p-- > 0;) {
        const char *phrase = json_string_value(json_array_get(phrases, p));
        if (phrase && g_hash_table_contains(gone, phrase)) {
            g_ptr_array_add(dropped, g_strdup(phrase));
            json_array_remove(phrases, p);
        }
    }
    if (is_lost((Loss){gone, dropped}, json_text_at(subject, "name")))
        json_object_set_new(subject, "name", json_string("(erased)"));
}

static bool forget_in_corrections(Store *store, GHashTable *gone, fire_error **err)
{
    g_autoptr(json_t) corrections = store_corrections(store, err);
    for (size_t c = 0; c < json_array_size(corrections); c++) {
        json_t *correction = json_array_get(corrections, c);
        forget_in_subject(json_object_get(correction, "aspect"), gone);
        forget_in_subject(json_object_get(correction, "into"), gone);
        if (!store_put_correction(store, correction, err))
            return false;
    }
    return corrections != NULL;
}

static GHashTable *set_of(const StringTable *phrases)
{
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t p = 0; p < string_table_count(phrases); p++)
        g_hash_table_add(set, (char *)string_table_text(phrases, p));
    return set;
}

bool erase_phrases(Store *store, int64_t generation, const StringTable *phrases, fire_error **err)
{
    g_autoptr(GHashTable) gone = set_of(phrases);
    return store_strike_used_phrases(store, generation, gone, err) &&
           forget_in_aspects(store, generation, gone, err) &&
           forget_in_corrections(store, gone, err);
}
