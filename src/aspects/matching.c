/* Takes a stated need as an aspect. Words that the reviews used decide first, which needs no
 * encoder; only a phrase that is new in every part is placed by its vector. */
#include "aspects/clustering.h"
#include "text/tags.h"

static const float NEAR_ENOUGH = 0.52f;

static bool is_citable(const Clustering *clustering, uint16_t aspect)
{
    for (size_t l = 0; l < clustering->centroids->len; l++) {
        const Centroid *centroid = &g_array_index(clustering->centroids, Centroid, l);
        if (centroid->aspect == aspect)
            return centroid->citable;
    }
    return false;
}

static uint16_t known_as(const Clustering *clustering, uint64_t key)
{
    const uint16_t *aspect = hash_index_find(clustering->known, key);
    return aspect && is_citable(clustering, *aspect) ? *aspect : NO_ASPECT;
}

static uint16_t known_topic(const Clustering *clustering, const char *topic)
{
    g_autoptr(Words) words = words_new();
    uint64_t key = lemma_key(SIDE_TOPIC, topic, words);
    return known_as(clustering, clustering->linked ? key : clustering_topic_key(SIDE_NEED, key, 0));
}

static void add_spelling(GPtrArray *topics, const Words *words, const Word *first, const Word *last)
{
    GString *topic = g_string_new(NULL);
    for (const Word *word = first; word <= last; word++)
        words_spell(words, word, topic);
    g_ptr_array_add(topics, g_string_free(topic, false));
}

/* What the phrase may be about, the likeliest first, in the extractor's own order: "a quiet room"
 * is about noise, "a comfortable bed" about the bed, and "comfortable" about comfort. */
static GPtrArray *possible_topics(const Words *words)
{
    GPtrArray *topics = g_ptr_array_new_with_free_func(g_free);
    for (const Word *word = words->first; word < words->end; word++)
        if (word->meaning.topic && word_has(word, INSISTENT | PREDICATIVE))
            g_ptr_array_add(topics, g_strdup(word->meaning.topic));
    for (const Word *word = words->first; word < words->end; word++) {
        if (!word_is_head(word) && word + 1 < words->end)
            continue;
        if (word > words->first)
            add_spelling(topics, words, word - 1, word);
        add_spelling(topics, words, word, word);
        if (word_is(word, NOUN) && word->meaning.topic)
            g_ptr_array_add(topics, g_strdup(word->meaning.topic));
        if (word_is(word - 1, NOUN))
            add_spelling(topics, words, word - 1, word - 1);
    }
    return topics;
}

/* Whether it names a thing, as "a friendly pony" does and "somewhere friendly" does not. */
static bool names_a_thing(const Words *words)
{
    for (const Word *word = words->first; word < words->end; word++)
        if (word_is_head(word) && !word_has(word, VAGUE | ITEM))
            return true;
    return false;
}

static uint16_t match_by_quality(const Clustering *clustering, const Words *words)
{
    uint16_t aspect = NO_ASPECT;
    for (const Word *word = words->first; word < words->end && aspect == NO_ASPECT; word++) {
        if (word->meaning.topic)
            aspect = known_topic(clustering, word->meaning.topic);
        if (aspect == NO_ASPECT)
            aspect = known_as(clustering, clustering_description_key(word));
    }
    return aspect;
}

/* "Good" and "a" would make every need look alike. */
static char *gist_of(const Words *words)
{
    GString *gist = g_string_new(NULL);
    for (const Word *word = words->first; word < words->end; word++)
        if (word_is(word, NOUN | ADJECTIVE | VERB) && !word_has(word, GENERIC))
            words_spell(words, word, gist);
    return g_string_free(gist, false);
}

static bool match_by_vector(const Clustering *clustering, const GPtrArray *texts, Encoder *encoder,
                            uint16_t *aspect, fire_error **err)
{
    g_autofree float *vectors =
        clustering_embed(clustering, encoder, (const char *const *)texts->pdata, texts->len, err);
    if (!vectors)
        return false;
    Side side = clustering->linked ? SIDE_TOPIC : SIDE_NEED;
    for (size_t t = 0; t < texts->len && *aspect == NO_ASPECT; t++) {
        const Centroid *nearest =
            clustering_nearest(clustering, vectors + t * clustering->width, side, NEAR_ENOUGH);
        if (nearest && nearest->citable)
            *aspect = nearest->aspect;
    }
    return true;
}

bool clustering_match(const Clustering *clustering, const char *phrase, Encoder *encoder,
                      uint16_t *aspect, fire_error **err)
{
    enum { LONGEST_PHRASE = 200 };
    g_autoptr(Words) words = words_new();
    words_read(words, phrase, strnlen(phrase, LONGEST_PHRASE));
    words_tag(words);
    g_autoptr(GPtrArray) topics = possible_topics(words);

    *aspect = known_topic(clustering, phrase);
    for (size_t t = 0; t < topics->len && *aspect == NO_ASPECT; t++)
        *aspect = known_topic(clustering, topics->pdata[t]);
    if (*aspect == NO_ASPECT && !names_a_thing(words))
        *aspect = match_by_quality(clustering, words);
    if (*aspect != NO_ASPECT || !topics->len || !clustering->centroids->len)
        return true;

    g_ptr_array_insert(topics, 0, gist_of(words));
    return match_by_vector(clustering, topics, encoder, aspect, err);
}
