#include "aspects/traits/item_traits.h"

#include <math.h>

/* The bytes are a PackedTraits, its weights, the item's kind and excerpt, and for each trait a
 * PackedTrait, its text and its quote. A text ends in a zero, and a missing one is empty. */
typedef struct {
    uint32_t reviews;
    uint16_t count, weight_count;
} PackedTraits;

typedef struct {
    uint64_t key;
    uint32_t reviews, people, praise, complaints;
    float rating, surprise;
    int16_t form, tone;
    uint16_t aspect;
    uint8_t definite, plural;
} PackedTrait;
G_STATIC_ASSERT(sizeof(PackedTrait) == 40 && sizeof(TraitWeight) == 16);

typedef struct {
    const char *at;
    size_t left;
} UnreadBytes;

Traits *traits_new(void)
{
    return g_atomic_rc_box_new0(Traits);
}

const Traits *traits_ref(const Traits *traits)
{
    return g_atomic_rc_box_acquire((Traits *)traits);
}

static void traits_clear(void *data)
{
    Traits *traits = data;
    for (size_t t = 0; t < traits->count; t++) {
        g_free(traits->rows[t].text);
        g_free(traits->rows[t].quote);
    }
    g_free(traits->rows);
    g_free(traits->weights);
    g_free(traits->kind);
    g_free(traits->excerpt);
}

void traits_free(const Traits *traits)
{
    if (traits)
        g_atomic_rc_box_release_full((Traits *)traits, traits_clear);
}

const Trait *traits_showing(const Traits *traits, uint64_t key)
{
    for (size_t w = 0; traits && w < traits->weight_count; w++)
        if (traits->weights[w].key == key && traits->weights[w].trait >= 0)
            return &traits->rows[traits->weights[w].trait];
    return NULL;
}

const char *trait_tone_name(TraitTone tone)
{
    return tone == TRAIT_PRAISE ? "praise" : tone == TRAIT_FAULT ? "fault" : NULL;
}

json_t *trait_to_json(const Trait *trait)
{
    return json_pack("{ss sI ss? ss?}", "trait", trait->text, "reviews", (json_int_t)trait->reviews,
                     "tone", trait_tone_name(trait->tone), "quote", trait->quote);
}

json_t *traits_to_json(const Traits *traits)
{
    json_t *array = json_array();
    for (size_t t = 0; t < traits->count; t++)
        json_array_append_new(array, trait_to_json(&traits->rows[t]));
    return array;
}

static void append_text(GByteArray *bytes, const char *text)
{
    text = text ? text : "";
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text) + 1);
}

GBytes *traits_to_bytes(const Traits *traits)
{
    GByteArray *bytes = g_byte_array_new();
    PackedTraits header = {traits->reviews, traits->count, traits->weight_count};
    g_byte_array_append(bytes, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(bytes, (const uint8_t *)traits->weights,
                        traits->weight_count * sizeof(TraitWeight));
    append_text(bytes, traits->kind);
    append_text(bytes, traits->excerpt);
    for (size_t t = 0; t < traits->count; t++) {
        const Trait *trait = &traits->rows[t];
        PackedTrait row = {trait->key,        trait->reviews, trait->people,   trait->praise,
                           trait->complaints, trait->rating,  trait->surprise, (int16_t)trait->form,
                           trait->tone,       trait->aspect,  trait->definite, trait->plural};
        g_byte_array_append(bytes, (const uint8_t *)&row, sizeof row);
        append_text(bytes, trait->text);
        append_text(bytes, trait->quote);
    }
    return g_byte_array_free_to_bytes(bytes);
}

static bool take_bytes(UnreadBytes *bytes, void *out, size_t size)
{
    if (!bytes->at || bytes->left < size)
        return false;
    memcpy(out, bytes->at, size);
    *bytes = (UnreadBytes){bytes->at + size, bytes->left - size};
    return true;
}

/* An empty text is NULL. */
static bool take_text(UnreadBytes *bytes, char **text)
{
    size_t length = strnlen(bytes->at, bytes->left);
    if (length == bytes->left || !g_utf8_validate_len(bytes->at, length, NULL))
        return false;
    *text = length ? g_strndup(bytes->at, length) : NULL;
    *bytes = (UnreadBytes){bytes->at + length + 1, bytes->left - length - 1};
    return true;
}

static bool take_trait(UnreadBytes *bytes, Trait *trait)
{
    PackedTrait row;
    if (!take_bytes(bytes, &row, sizeof row) || row.form < 0 || row.form > TRAIT_QUALITY ||
        abs(row.tone) > 1 || !isfinite(row.rating + row.surprise))
        return false;
    *trait = (Trait){row.key,        NULL,       NULL,         row.form,   row.definite,
                     row.plural,     row.tone,   row.reviews,  row.people, row.praise,
                     row.complaints, row.rating, row.surprise, row.aspect};
    return take_text(bytes, &trait->text) && trait->text && take_text(bytes, &trait->quote);
}

static bool take_traits(UnreadBytes *bytes, Traits *traits)
{
    PackedTraits header;
    if (!take_bytes(bytes, &header, sizeof header) || header.count > MOST_TRAITS ||
        header.weight_count > MOST_TRAIT_WEIGHTS)
        return false;
    *traits = (Traits){header.reviews, g_new0(Trait, header.count), header.count,
                       g_new0(TraitWeight, header.weight_count), header.weight_count};
    for (size_t w = 0; w < traits->weight_count; w++)
        if (!take_bytes(bytes, &traits->weights[w], sizeof(TraitWeight)) ||
            traits->weights[w].trait >= header.count || !isfinite(traits->weights[w].weight))
            return false;
    if (!take_text(bytes, &traits->kind) || !take_text(bytes, &traits->excerpt))
        return false;
    for (size_t t = 0; t < traits->count; t++)
        if (!take_trait(bytes, &traits->rows[t]))
            return false;
    return bytes->left == 0;
}

Traits *traits_from_bytes(GBytes *bytes, fire_error **err)
{
    g_autoptr(Traits) traits = traits_new();
    UnreadBytes unread = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    if (!take_traits(&unread, traits))
        return fail_null(err, FIRE_BAD_INPUT, "an item's traits are damaged");
    return g_steal_pointer(&traits);
}
