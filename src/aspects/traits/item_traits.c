#include "aspects/traits/item_traits.h"

#include <stdatomic.h>

/* Holders are counted here and not by GLib, whose atomics ThreadSanitizer cannot see. */
typedef struct {
    Traits traits;
    atomic_int holders;
} SharedTraits;

Traits *traits_new(void)
{
    SharedTraits *shared = g_new0(SharedTraits, 1);
    shared->holders = 1;
    return &shared->traits;
}

const Traits *traits_ref(const Traits *traits)
{
    ((SharedTraits *)traits)->holders++;
    return traits;
}

static void traits_clear(const Traits *traits)
{
    for (size_t t = 0; t < traits->count; t++) {
        g_free(traits->rows[t].text);
        g_free(traits->rows[t].quote);
    }
    g_free(traits->rows);
    g_free(traits->weights);
    g_free(traits->kind);
    g_free(traits->full_kind);
    g_free(traits->town);
    g_free(traits->landmarks);
    for (size_t c = 0; c < traits->consensus_count; c++)
        g_free(traits->consensus[c].wording);
    for (size_t e = 0; e < traits->excerpt_count; e++)
        g_free(traits->excerpts[e].text);
}

void traits_free(const Traits *traits)
{
    if (!traits || --((SharedTraits *)traits)->holders)
        return;
    traits_clear(traits);
    g_free((SharedTraits *)traits);
}

const Trait *traits_showing(const Traits *traits, uint64_t key)
{
    for (size_t w = 0; traits && w < traits->weight_count; w++)
        if (traits->weights[w].key == key && traits->weights[w].trait >= 0)
            return &traits->rows[traits->weights[w].trait];
    return NULL;
}

const Consensus *traits_consensus(const Traits *traits, uint16_t aspect, TraitTone tone)
{
    for (size_t c = 0; c < traits->consensus_count; c++)
        if (traits->consensus[c].aspect == aspect && traits->consensus[c].tone == tone)
            return &traits->consensus[c];
    return NULL;
}

const char *trait_tone_name(TraitTone tone)
{
    return tone == TRAIT_PRAISE ? "praise" : tone == TRAIT_FAULT ? "fault" : NULL;
}

static size_t text_size(const char *text)
{
    return text ? strlen(text) + 1 : 0;
}

size_t traits_size(const Traits *traits)
{
    size_t size = sizeof *traits + traits->weight_count * sizeof(TraitWeight) +
                  text_size(traits->kind) + text_size(traits->full_kind) + text_size(traits->town) +
                  text_size(traits->landmarks);
    for (size_t t = 0; t < traits->count; t++)
        size += sizeof(Trait) + text_size(traits->rows[t].text) + text_size(traits->rows[t].quote);
    for (size_t c = 0; c < traits->consensus_count; c++)
        size += text_size(traits->consensus[c].wording);
    for (size_t e = 0; e < traits->excerpt_count; e++)
        size += text_size(traits->excerpts[e].text);
    return size;
}
