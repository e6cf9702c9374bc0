#include "extract/llm/topics.h"

#include "base/memory.h"

enum { MOST_PHRASES = 20000, MOST_TOPICS = 500 };

/* Cautious, since the clustering of aspects merges further. */
static const float SYNONYM_COSINE = 0.7f;

typedef struct {
    const char *text; /* NULL unless it is a topic of the reviews in hand. */
    uint32_t phrase, reviews, last_review;
} Usage;

void topics_free(Topics *topics)
{
    if (!topics)
        return;
    string_table_free(topics->names);
    g_free(topics->vectors);
    g_free(topics->of_phrase);
    g_free(topics);
}

uint32_t topics_nearest(const Topics *topics, const float *vector, float *cosine)
{
    uint32_t nearest = NO_STRING;
    *cosine = -1;
    for (size_t t = 0; t < string_table_count(topics->names); t++) {
        float dot = 0;
        for (size_t d = 0; d < topics->width; d++)
            dot += vector[d] * topics->vectors[t * topics->width + d];
        if (dot > *cosine) {
            *cosine = dot;
            nearest = t;
        }
    }
    return nearest;
}

static void note_usage(Usage *usages, const Mentions *mentions, const GArray *rows, bool counted)
{
    for (size_t i = 0; i < rows->len; i++) {
        uint32_t row = g_array_index(rows, uint32_t, i);
        for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
            uint32_t phrase = mentions->rows[m].topic;
            Usage *usage = &usages[phrase];
            bool again = usage->text && usage->last_review == row;
            *usage = (Usage){string_table_text(mentions->phrases, phrase), phrase,
                             usage->reviews + (counted && !again), row};
        }
    }
}

static int commonest_first(const void *left, const void *right)
{
    const Usage *a = left, *b = right;
    if (a->reviews != b->reviews)
        return a->reviews > b->reviews ? -1 : 1;
    return g_strcmp0(b->text, a->text);
}

/* Each phrase joins a commoner one that means the same or, if common itself, leads a topic. */
static void gather(Topics *topics, const Usage *usages, const float *vectors, size_t count)
{
    topics->vectors = g_new0(float, MOST_TOPICS * topics->width);
    for (size_t u = 0; u < count; u++) {
        const float *vector = vectors + u * topics->width;
        float cosine;
        uint32_t topic = topics_nearest(topics, vector, &cosine);
        if (cosine < SYNONYM_COSINE) {
            if (usages[u].reviews < FEWEST_USES || string_table_count(topics->names) == MOST_TOPICS)
                continue;
            topic = string_table_add(topics->names, usages[u].text);
            memcpy(topics->vectors + topic * topics->width, vector, topics->width * sizeof *vector);
        }
        topics->of_phrase[usages[u].phrase] = topic;
    }
}

Topics *topics_find(const Lesson *lesson, const GArray *others, Encoder *encoder, fire_error **err)
{
    size_t phrases = string_table_count(lesson->mentions->phrases);
    g_autoptr(Topics) topics = g_new(Topics, 1);
    *topics = (Topics){string_table_new(), .of_phrase = try_new(uint32_t, phrases, err)};
    g_autofree Usage *usages = try_new(Usage, phrases, err);
    if (!topics->of_phrase || !usages)
        return NULL;
    for (size_t p = 0; p < phrases; p++)
        topics->of_phrase[p] = NO_STRING;

    note_usage(usages, lesson->mentions, lesson->rows, true);
    note_usage(usages, lesson->mentions, others, false);
    qsort(usages, phrases, sizeof *usages, commonest_first);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t u = 0; u < MIN(phrases, MOST_PHRASES) && usages[u].text; u++)
        g_ptr_array_add(texts, (char *)usages[u].text);
    if (texts->len == 0)
        return g_steal_pointer(&topics);

    g_autofree float *vectors =
        encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, &topics->width, err);
    if (!vectors)
        return NULL;
    gather(topics, usages, vectors, texts->len);
    return g_steal_pointer(&topics);
}
