/* Gives mentions their aspects: by key where the phrase was seen, and otherwise by its vector. */
#include "aspects/centroids.h"
#include "aspects/grouping.h"
#include "base/memory.h"

enum { EMBEDDED_AT_ONCE = 1024 };

/* The paper's method always takes the nearest cluster. */
static const float ANYWHERE = -2;

typedef struct {
    uint64_t key;
    uint16_t aspect;
    bool looked_up, known;
} Place;

typedef struct {
    const Clustering *clustering;
    const StringTable *phrases;
    Side side;
    Place *places;   /* For each phrase. */
    GArray *unknown; /* The numbers of those that are not known. */
    Words *words;
} Placer;

static void placer_clear(Placer *placer)
{
    g_free(placer->places);
    g_array_unref(placer->unknown);
    words_free(placer->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placer, placer_clear)

static Placer placer_for(const Clustering *clustering, const StringTable *phrases, Side side,
                         fire_error **err)
{
    return (Placer){clustering,
                    phrases,
                    side,
                    try_new(Place, string_table_count(phrases), err),
                    g_array_new(false, false, sizeof(uint32_t)),
                    words_new()};
}

static const Place *look_up(Placer *placer, uint32_t phrase)
{
    Place *place = &placer->places[phrase];
    if (place->looked_up)
        return place;
    uint64_t key =
        term_key(placer->side, string_table_text(placer->phrases, phrase), placer->words);
    const uint16_t *aspect = hash_index_find(placer->clustering->known, key);
    *place = (Place){key, aspect ? *aspect : NO_ASPECT, true, aspect != NULL};
    if (!aspect)
        g_array_append_val(placer->unknown, phrase);
    return place;
}

static bool place_unknown(Placer *placer, Encoder *encoder, fire_error **err)
{
    const Clustering *clustering = placer->clustering;
    const uint32_t *unknown = (const uint32_t *)placer->unknown->data;
    for (size_t done = 0; done < placer->unknown->len && clustering->centroids->len;) {
        const char *texts[EMBEDDED_AT_ONCE];
        size_t count = MIN(placer->unknown->len - done, EMBEDDED_AT_ONCE);
        for (size_t t = 0; t < count; t++)
            texts[t] = string_table_text(placer->phrases, unknown[done + t]);
        g_autofree float *vectors = clustering_embed(clustering, encoder, texts, count, err);
        if (!vectors)
            return false;
        for (size_t t = 0; t < count; t++, done++) {
            const Centroid *nearest =
                clustering_nearest(clustering, vectors + t * clustering->width, placer->side,
                                   clustering->linked ? NEAR_TOPIC : ANYWHERE);
            placer->places[unknown[done]].aspect = nearest ? nearest->aspect : NO_ASPECT;
            placer->places[unknown[done]].known = true;
        }
    }
    return true;
}

static bool place_all(Placer *placer, const Mentions *mentions, Encoder *encoder, fire_error **err)
{
    if (!placer->places)
        return false;
    for (size_t m = 0; m < mentions->count; m++)
        if (mention_phrase(&mentions->rows[m], placer->side) != NO_STRING)
            look_up(placer, mention_phrase(&mentions->rows[m], placer->side));
    return !placer->clustering->complete || place_unknown(placer, encoder, err);
}

static uint16_t aspect_of(Placer *placer, Placer *topics, const Mention *mention)
{
    uint32_t phrase = mention_phrase(mention, placer->side);
    if (phrase != NO_STRING && placer->places[phrase].known)
        return placer->places[phrase].aspect;
    if (!topics)
        return NO_ASPECT;
    uint64_t key =
        clustering_topic_key(placer->side, look_up(topics, mention->topic)->key, mention->tone);
    const uint16_t *aspect = hash_index_find(placer->clustering->known, key);
    return aspect ? *aspect : NO_ASPECT;
}

static bool assign_sides(Placer *topics, Mentions *mentions, Encoder *encoder, fire_error **err)
{
    g_auto(Placer) needs = placer_for(topics->clustering, mentions->phrases, SIDE_NEED, err);
    g_auto(Placer) features = placer_for(topics->clustering, mentions->phrases, SIDE_FEATURE, err);
    if (!topics->places || !place_all(&needs, mentions, encoder, err) ||
        !place_all(&features, mentions, encoder, err))
        return false;
    for (Mention *mention = mentions->rows; mention < mentions->rows + mentions->count; mention++) {
        mention->user_aspect = aspect_of(&needs, topics, mention);
        mention->item_aspect = aspect_of(&features, topics, mention);
    }
    return true;
}

bool clustering_assign(const Clustering *clustering, Mentions *mentions, Encoder *encoder,
                       fire_error **err)
{
    g_auto(Placer) topics = placer_for(clustering, mentions->phrases, SIDE_TOPIC, err);
    if (!clustering->linked)
        return assign_sides(&topics, mentions, encoder, err);
    if (!place_all(&topics, mentions, encoder, err))
        return false;
    for (Mention *mention = mentions->rows; mention < mentions->rows + mentions->count; mention++)
        mention->user_aspect = mention->item_aspect = aspect_of(&topics, NULL, mention);
    return true;
}
