/* The bytes are a PackedTraits, its weights, and the item's kind, full kind, town and landmarks.
 * Then each trait is a PackedTrait, its text and its quote, and each consensus and excerpt a
 * PackedOpinion and its text. A text ends in a zero, and a missing one is empty. */
#include "aspects/traits/item_traits.h"

#include <math.h>

typedef struct {
    uint32_t reviews;
    uint8_t count, weight_count, consensus_count, excerpt_count;
} PackedTraits;

typedef struct {
    uint64_t key;
    uint32_t reviews, people, praise, complaints;
    float rating, surprise;
    uint16_t aspect, explicit;
    int8_t tone;
    uint8_t form, fact, flags; /* Those below, and the worth from WORTH_SHIFT up. */
} PackedTrait;

enum { DEFINITE = 1 << 0, PLURAL = 1 << 1, WORTH_SHIFT = 2 };

typedef struct {
    uint16_t aspect;
    int8_t tone;
    uint8_t zero;
    float weight; /* A consensus's reviews, or an excerpt's merit. */
} PackedOpinion;

G_STATIC_ASSERT(sizeof(PackedTrait) == 40 && sizeof(PackedOpinion) == 8 &&
                sizeof(TraitWeight) == 16);

static void append_text(GByteArray *bytes, const char *text)
{
    text = text ? text : "";
    g_byte_array_append(bytes, (const uint8_t *)text, strlen(text) + 1);
}

static void append_trait(GByteArray *bytes, const Trait *trait)
{
    PackedTrait row = {trait->key,
                       trait->reviews,
                       trait->people,
                       trait->praise,
                       trait->complaints,
                       trait->rating,
                       trait->surprise,
                       trait->aspect,
                       MIN(trait->explicit, UINT16_MAX),
                       trait->tone,
                       trait->form,
                       trait->fact,
                       trait->definite * DEFINITE | trait->plural * PLURAL |
                           trait->worth << WORTH_SHIFT};
    g_byte_array_append(bytes, (const uint8_t *)&row, sizeof row);
    append_text(bytes, trait->text);
    append_text(bytes, trait->quote);
}

static void append_opinion(GByteArray *bytes, PackedOpinion opinion, const char *text)
{
    g_byte_array_append(bytes, (const uint8_t *)&opinion, sizeof opinion);
    append_text(bytes, text);
}

GBytes *traits_to_bytes(const Traits *traits)
{
    GByteArray *bytes = g_byte_array_new();
    PackedTraits header = {traits->reviews, traits->count, traits->weight_count,
                           traits->consensus_count, traits->excerpt_count};
    g_byte_array_append(bytes, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(bytes, (const uint8_t *)traits->weights,
                        traits->weight_count * sizeof(TraitWeight));
    append_text(bytes, traits->kind);
    append_text(bytes, traits->full_kind);
    append_text(bytes, traits->town);
    append_text(bytes, traits->landmarks);
    for (size_t t = 0; t < traits->count; t++)
        append_trait(bytes, &traits->rows[t]);
    for (const Consensus *row = traits->consensus;
         row < traits->consensus + traits->consensus_count; row++)
        append_opinion(bytes, (PackedOpinion){row->aspect, row->tone, 0, (float)row->reviews},
                       row->wording);
    for (const Excerpt *row = traits->excerpts; row < traits->excerpts + traits->excerpt_count;
         row++)
        append_opinion(bytes, (PackedOpinion){row->aspect, row->tone, 0, row->merit}, row->text);
    return g_byte_array_free_to_bytes(bytes);
}

typedef struct {
    const char *at;
    size_t left;
} UnreadBytes;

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
    if (!take_bytes(bytes, &row, sizeof row) || row.form > TRAIT_QUALITY ||
        row.fact > FACT_HAS_SOME || row.flags >> WORTH_SHIFT > WORTH_NOTHING || abs(row.tone) > 1 ||
        !isfinite(row.rating + row.surprise))
        return false;
    *trait = (Trait){row.key,
                     NULL,
                     NULL,
                     row.form,
                     row.flags & DEFINITE,
                     row.flags & PLURAL,
                     row.tone,
                     row.reviews,
                     row.people,
                     row.praise,
                     row.complaints,
                     row.rating,
                     row.surprise,
                     row.aspect,
                     row.explicit,
                     row.fact,
                     row.flags >> WORTH_SHIFT};
    return take_text(bytes, &trait->text) && trait->text && take_text(bytes, &trait->quote);
}

static bool take_opinion(UnreadBytes *bytes, PackedOpinion *row, char **text)
{
    return take_bytes(bytes, row, sizeof *row) && abs(row->tone) == 1 && row->weight >= 0 &&
           row->weight <= UINT16_MAX && take_text(bytes, text) && *text;
}

static bool take_opinions(UnreadBytes *bytes, const PackedTraits *header, Traits *traits)
{
    PackedOpinion row;
    char *text;
    while (traits->consensus_count < header->consensus_count) {
        if (!take_opinion(bytes, &row, &text))
            return false;
        traits->consensus[traits->consensus_count++] =
            (Consensus){row.aspect, row.tone, (uint32_t)row.weight, text};
    }
    while (traits->excerpt_count < header->excerpt_count) {
        if (!take_opinion(bytes, &row, &text))
            return false;
        traits->excerpts[traits->excerpt_count++] =
            (Excerpt){row.aspect, row.tone, row.weight, text};
    }
    return true;
}

static bool take_traits(UnreadBytes *bytes, Traits *traits)
{
    PackedTraits header;
    if (!take_bytes(bytes, &header, sizeof header) || header.count > MOST_TRAITS ||
        header.weight_count > MOST_TRAIT_WEIGHTS || header.consensus_count > MOST_CONSENSUSES ||
        header.excerpt_count > MOST_EXCERPTS)
        return false;
    *traits = (Traits){header.reviews, g_new0(Trait, header.count), header.count,
                       g_new0(TraitWeight, header.weight_count), header.weight_count};
    for (size_t w = 0; w < traits->weight_count; w++)
        if (!take_bytes(bytes, &traits->weights[w], sizeof(TraitWeight)) ||
            traits->weights[w].trait >= header.count || !isfinite(traits->weights[w].weight))
            return false;
    if (!take_text(bytes, &traits->kind) || !take_text(bytes, &traits->full_kind) ||
        !take_text(bytes, &traits->town) || !take_text(bytes, &traits->landmarks))
        return false;
    for (size_t t = 0; t < traits->count; t++)
        if (!take_trait(bytes, &traits->rows[t]))
            return false;
    return take_opinions(bytes, &header, traits) && bytes->left == 0;
}

Traits *traits_from_bytes(GBytes *bytes, fire_error **err)
{
    g_autoptr(Traits) traits = traits_new();
    UnreadBytes unread = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    if (!take_traits(&unread, traits))
        return fail_null(err, FIRE_BAD_INPUT, "an item's traits are damaged");
    return g_steal_pointer(&traits);
}
