/* Gives mentions their aspects: by key where the phrase was seen, and otherwise by its vector. */
#include "aspects/clustering.h"
#include "aspects/grouping.h"
#include "base/memory.h"

/* The paper's method always takes the nearest cluster. */
static const float ANYWHERE = -2;

typedef struct {
    uint64_t key;
    uint16_t aspect;
    bool looked_up, known;
} Assignment;

typedef struct {
    const Clustering *clustering;
    const StringTable *phrases;
    Side side;
    Assignment *places; /* For each phrase. */
    GArray *unknown;    /* The numbers of those that are not known. */
    Words *words;
} Assigner;

static void assigner_clear(Assigner *assigner)
{
    g_free(assigner->places);
    g_array_unref(assigner->unknown);
    words_free(assigner->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assigner, assigner_clear)

static Assigner assigner_for(const Clustering *clustering, const StringTable *phrases, Side side,
                             fire_error **err)
{
    return (Assigner){clustering,
                      phrases,
                      side,
                      try_new(Assignment, string_table_count(phrases), err),
                      g_array_new(false, false, sizeof(uint32_t)),
                      words_new()};
}

static const Assignment *look_up(Assigner *assigner, uint32_t phrase)
{
    Assignment *place = &assigner->places[phrase];
    if (place->looked_up)
        return place;
    uint64_t key =
        lemma_key(assigner->side, string_table_text(assigner->phrases, phrase), assigner->words);
    const uint16_t *aspect = hash_index_find(assigner->clustering->known, key);
    *place = (Assignment){key, aspect ? *aspect : NO_ASPECT, true, aspect != NULL};
    if (!aspect)
        g_array_append_val(assigner->unknown, phrase);
    return place;
}

static bool place_unknown(Assigner *assigner, Encoder *encoder, fire_error **err)
{
    const Clustering *clustering = assigner->clustering;
    const uint32_t *unknown = (const uint32_t *)assigner->unknown->data;
    size_t count = assigner->unknown->len;
    if (!count || !clustering->centroids->len)
        return true;
    g_autofree const char **texts = try_new(const char *, count, err);
    if (!texts)
        return false;
    for (size_t t = 0; t < count; t++)
        texts[t] = string_table_text(assigner->phrases, unknown[t]);

    g_autofree float *vectors = clustering_embed(clustering, encoder, texts, count, err);
    for (size_t t = 0; vectors && t < count; t++) {
        const Centroid *nearest =
            clustering_nearest(clustering, vectors + t * clustering->width, assigner->side,
                               clustering->linked ? NEAR_TOPIC : ANYWHERE);
        assigner->places[unknown[t]].aspect = nearest ? nearest->aspect : NO_ASPECT;
        assigner->places[unknown[t]].known = true;
    }
    return vectors != NULL;
}

static bool place_all(Assigner *assigner, const Mentions *mentions, Encoder *encoder,
                      fire_error **err)
{
    if (!assigner->places)
        return false;
    for (size_t m = 0; m < mentions->count; m++)
        if (mention_phrase(&mentions->rows[m], assigner->side) != NO_STRING)
            look_up(assigner, mention_phrase(&mentions->rows[m], assigner->side));
    return !assigner->clustering->complete || place_unknown(assigner, encoder, err);
}

static uint16_t aspect_of(Assigner *assigner, Assigner *topics, const Mention *mention)
{
    uint32_t phrase = mention_phrase(mention, assigner->side);
    if (phrase != NO_STRING && assigner->places[phrase].known)
        return assigner->places[phrase].aspect;
    if (!topics)
        return NO_ASPECT;
    uint64_t key =
        clustering_topic_key(assigner->side, look_up(topics, mention->topic)->key, mention->tone);
    const uint16_t *aspect = hash_index_find(assigner->clustering->known, key);
    return aspect ? *aspect : NO_ASPECT;
}

static bool assign_sides(Assigner *topics, Mentions *mentions, Encoder *encoder, fire_error **err)
{
    g_auto(Assigner) needs = assigner_for(topics->clustering, mentions->phrases, SIDE_NEED, err);
    g_auto(Assigner) features =
        assigner_for(topics->clustering, mentions->phrases, SIDE_FEATURE, err);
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
    g_auto(Assigner) topics = assigner_for(clustering, mentions->phrases, SIDE_TOPIC, err);
    if (!clustering->linked)
        return assign_sides(&topics, mentions, encoder, err);
    if (!place_all(&topics, mentions, encoder, err))
        return false;
    for (Mention *mention = mentions->rows; mention < mentions->rows + mentions->count; mention++)
        mention->user_aspect = mention->item_aspect = aspect_of(&topics, NULL, mention);
    return true;
}
