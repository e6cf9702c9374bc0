#include "aspects/grouping.h"

#include "aspects/kmeans.h"
#include "aspects/synonyms.h"
#include "aspects/thesaurus.h"
#include "aspects/vectors.h"
#include "base/memory.h"

enum { STARTS = 5, MOST_MERGED = 400 };
static const float STRAY = 0.4f;

typedef struct {
    uint32_t group;
    size_t mentions;
    People people;
    bool listed;
} GroupSize;

/* Clusters the solid lemmas, into as many as --aspects says or else `clusters`. */
static bool cluster(Lemmas *lemmas, size_t clusters, const fire_options *options, fire_error **err)
{
    g_autofree float *values = try_new(float, lemmas->count * lemmas->width, err);
    g_autofree float *weights = try_new(float, lemmas->count, err);
    if (!values || !weights)
        return false;
    Points points = {values, weights, 0, lemmas->width};
    for (const Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++)
        if (lemma->kind == TOPIC_SOLID) {
            vector_add(values + points.count * points.width, lemma_vector(lemmas, lemma), 1,
                       points.width);
            weights[points.count++] = (float)lemma->mentions;
        }
    if (!points.count)
        return true;

    if (options_given(options, OPT_ASPECTS))
        clusters = (size_t)options_integer(options, OPT_ASPECTS);
    KMeans plan = {MIN(clusters, points.count),
                   (int)options_integer(options, OPT_CLUSTER_ITERATIONS), STARTS,
                   (uint64_t)options_integer(options, OPT_SEED)};
    g_autoptr(Clusters) found = kmeans(&points, &plan, options, err);
    for (size_t t = 0, point = 0; found && t < lemmas->count; t++)
        if (lemmas->rows[t].kind == TOPIC_SOLID)
            lemmas->rows[t].group = found->cluster_of[point++];
    return found != NULL;
}

bool group_phrases(Lemmas *lemmas, const fire_options *options, fire_error **err)
{
    size_t clusters = (size_t)(2 * sqrt((double)lemmas->count));
    return cluster(lemmas, CLAMP(clusters, 2, 60), options, err);
}

static size_t count_groups(const Lemmas *lemmas)
{
    size_t count = 0;
    for (size_t t = 0; t < lemmas->count; t++)
        if (lemmas->rows[t].group != NO_KEY)
            count = MAX(count, lemmas->rows[t].group + 1);
    return count;
}

static float *find_centres(Lemmas *lemmas, size_t count)
{
    size_t width = lemmas->width;
    float *centres = g_new0(float, count *width + 1);
    Lemma *end = lemmas->rows + lemmas->count;
    for (const Lemma *lemma = lemmas->rows; lemma < end; lemma++)
        if (lemma->group != NO_KEY)
            vector_add(centres + lemma->group * width, lemma_vector(lemmas, lemma),
                       (float)lemma->mentions, width);
    for (size_t g = 0; g < count; g++)
        vector_normalize(centres + g * width, width);
    for (Lemma *lemma = lemmas->rows; lemma < end; lemma++)
        if (lemma->group != NO_KEY)
            lemma->closeness =
                vector_dot(centres + lemma->group * width, lemma_vector(lemmas, lemma), width);
    return centres;
}

/* k-means must put every topic somewhere, however odd, so those far from their centre leave. */
static bool cluster_topics(Lemmas *lemmas, const fire_options *options, fire_error **err)
{
    if (!cluster(lemmas, 0, options, err))
        return false;
    g_free(find_centres(lemmas, count_groups(lemmas)));
    for (Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++)
        if (lemma->closeness < STRAY)
            lemma->group = NO_KEY;
    return true;
}

static const Lemma *nearest_grouped(const Lemmas *lemmas, size_t among, const Lemma *lemma)
{
    const Lemma *nearest = NULL;
    float best = NEAR_TOPIC;
    for (const Lemma *other = lemmas->rows; other < lemmas->rows + among; other++) {
        /* A street is near "street noise", and no kind of it. */
        if (other->group == NO_KEY || other->kind == TOPIC_WEAK ||
            (strchr(other->text, ' ') && !strchr(lemma->text, ' ')))
            continue;
        float cosine =
            vector_dot(lemma_vector(lemmas, lemma), lemma_vector(lemmas, other), lemmas->width);
        if (cosine > best) {
            best = cosine;
            nearest = other;
        }
    }
    return nearest;
}

bool group_topics(Lemmas *lemmas, MentionIterator walk, const fire_options *options,
                  fire_error **err)
{
    size_t merged = MIN(lemmas->count, MOST_MERGED);
    if (options_given(options, OPT_ASPECTS) ? !cluster_topics(lemmas, options, err)
                                            : !synonyms_merge(lemmas, merged, walk, err))
        return false;

    uint32_t whole = count_groups(lemmas);
    for (Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++) {
        if (lemma->kind == TOPIC_WHOLE) {
            lemma->group = whole;
        } else if (lemma->group == NO_KEY && lemma->kind != TOPIC_FOREIGN) {
            const Lemma *nearest = nearest_grouped(lemmas, merged, lemma);
            lemma->group = nearest ? nearest->group : NO_KEY;
        }
    }
    return true;
}

static int by_size(const void *a, const void *b)
{
    const GroupSize *left = a, *right = b;
    if (left->mentions != right->mentions)
        return left->mentions < right->mentions ? 1 : -1;
    return left->group < right->group ? -1 : 1;
}

float *groups_renumber(Lemmas *lemmas, FewestMentions fewest, size_t *count)
{
    size_t before = count_groups(lemmas);
    g_autofree GroupSize *sizes = g_new0(GroupSize, before + 1);
    Lemma *end = lemmas->rows + lemmas->count;
    for (const Lemma *lemma = lemmas->rows; lemma < end; lemma++) {
        if (lemma->group == NO_KEY)
            continue;
        sizes[lemma->group].mentions += lemma->mentions;
        sizes[lemma->group].listed |= lemma->kind == TOPIC_SOLID && thesaurus_entry(lemma->key);
        for (size_t p = 0; p < lemma->people.count; p++)
            people_add(&sizes[lemma->group].people, lemma->people.seen[p]);
    }
    for (uint32_t g = 0; g < before; g++)
        sizes[g].group = g;
    qsort(sizes, before, sizeof(GroupSize), by_size);

    g_autofree uint32_t *renumbered = g_new(uint32_t, before + 1);
    *count = 0;
    for (const GroupSize *size = sizes; size < sizes + before; size++) {
        bool kept = size->mentions >= (size->listed ? fewest.listed : fewest.unlisted) &&
                    size->people.count == SEVERAL_PEOPLE;
        renumbered[size->group] = kept ? (*count)++ : NO_KEY;
    }
    for (Lemma *lemma = lemmas->rows; lemma < end; lemma++)
        lemma->group = lemma->group == NO_KEY ? NO_KEY : renumbered[lemma->group];
    return find_centres(lemmas, *count);
}
