#include "aspects/grouping.h"

#include "aspects/kmeans.h"
#include "aspects/synonyms.h"
#include "aspects/vectors.h"
#include "base/memory.h"

enum { STARTS = 5, MOST_FOUNDERS = 400 };
static const float STRAY = 0.4f;

typedef struct {
    uint32_t group;
    size_t mentions;
    People people;
} Size;

/* Clusters the solid terms, into as many as --aspects says or else `clusters`. */
static bool cluster(Terms *terms, size_t clusters, const fire_options *options, fire_error **err)
{
    g_autofree float *values = try_new(float, terms->count * terms->width, err);
    g_autofree float *weights = try_new(float, terms->count, err);
    if (!values || !weights)
        return false;
    Points points = {values, weights, 0, terms->width};
    for (const Term *term = terms->rows; term < terms->rows + terms->count; term++)
        if (term->kind == TOPIC_SOLID) {
            vector_add(values + points.count * points.width, term_vector(terms, term), 1,
                       points.width);
            weights[points.count++] = (float)term->mentions;
        }
    if (!points.count)
        return true;

    if (options_given(options, OPT_ASPECTS))
        clusters = (size_t)options_integer(options, OPT_ASPECTS);
    KMeans plan = {MIN(clusters, points.count),
                   (int)options_integer(options, OPT_CLUSTER_ITERATIONS), STARTS,
                   (uint64_t)options_integer(options, OPT_SEED)};
    g_autoptr(Clusters) found = kmeans(&points, &plan, options, err);
    for (size_t t = 0, point = 0; found && t < terms->count; t++)
        if (terms->rows[t].kind == TOPIC_SOLID)
            terms->rows[t].group = found->cluster_of[point++];
    return found != NULL;
}

bool group_phrases(Terms *terms, const fire_options *options, fire_error **err)
{
    size_t clusters = (size_t)(2 * sqrt((double)terms->count));
    return cluster(terms, CLAMP(clusters, 2, 60), options, err);
}

static size_t count_groups(const Terms *terms)
{
    size_t count = 0;
    for (size_t t = 0; t < terms->count; t++)
        if (terms->rows[t].group != NO_KEY)
            count = MAX(count, terms->rows[t].group + 1);
    return count;
}

static float *find_centres(Terms *terms, size_t count)
{
    size_t width = terms->width;
    float *centres = g_new0(float, count *width + 1);
    Term *end = terms->rows + terms->count;
    for (const Term *term = terms->rows; term < end; term++)
        if (term->group != NO_KEY)
            vector_add(centres + term->group * width, term_vector(terms, term),
                       (float)term->mentions, width);
    for (size_t g = 0; g < count; g++)
        vector_normalize(centres + g * width, width);
    for (Term *term = terms->rows; term < end; term++)
        if (term->group != NO_KEY)
            term->closeness =
                vector_dot(centres + term->group * width, term_vector(terms, term), width);
    return centres;
}

/* k-means must put every topic somewhere, however odd, so those far from their centre leave. */
static bool cluster_topics(Terms *terms, const fire_options *options, fire_error **err)
{
    if (!cluster(terms, 0, options, err))
        return false;
    g_free(find_centres(terms, count_groups(terms)));
    for (Term *term = terms->rows; term < terms->rows + terms->count; term++)
        if (term->closeness < STRAY)
            term->group = NO_KEY;
    return true;
}

static const Term *nearest_grouped(const Terms *terms, size_t among, const Term *term)
{
    const Term *nearest = NULL;
    float best = NEAR_TOPIC;
    for (const Term *other = terms->rows; other < terms->rows + among; other++) {
        /* A street is near "street noise", and no kind of it. */
        if (other->group == NO_KEY || other->kind == TOPIC_WEAK ||
            (strchr(other->text, ' ') && !strchr(term->text, ' ')))
            continue;
        float cosine =
            vector_dot(term_vector(terms, term), term_vector(terms, other), terms->width);
        if (cosine > best) {
            best = cosine;
            nearest = other;
        }
    }
    return nearest;
}

bool group_topics(Terms *terms, MentionIterator walk, const fire_options *options, fire_error **err)
{
    size_t founders = MIN(terms->count, MOST_FOUNDERS);
    if (options_given(options, OPT_ASPECTS) ? !cluster_topics(terms, options, err)
                                            : !synonyms_merge(terms, founders, walk, err))
        return false;

    uint32_t whole = count_groups(terms);
    for (Term *term = terms->rows; term < terms->rows + terms->count; term++) {
        if (term->kind == TOPIC_WHOLE) {
            term->group = whole;
        } else if (term->group == NO_KEY && term->kind != TOPIC_FOREIGN) {
            const Term *nearest = nearest_grouped(terms, founders, term);
            term->group = nearest ? nearest->group : NO_KEY;
        }
    }
    return true;
}

static int by_size(const void *a, const void *b)
{
    const Size *left = a, *right = b;
    if (left->mentions != right->mentions)
        return left->mentions < right->mentions ? 1 : -1;
    return left->group < right->group ? -1 : 1;
}

float *groups_settle(Terms *terms, size_t fewest_mentions, size_t *count)
{
    size_t before = count_groups(terms);
    g_autofree Size *sizes = g_new0(Size, before + 1);
    Term *end = terms->rows + terms->count;
    for (const Term *term = terms->rows; term < end; term++) {
        if (term->group == NO_KEY)
            continue;
        sizes[term->group].mentions += term->mentions;
        for (size_t p = 0; p < term->people.count; p++)
            people_add(&sizes[term->group].people, term->people.seen[p]);
    }
    for (uint32_t g = 0; g < before; g++)
        sizes[g].group = g;
    qsort(sizes, before, sizeof(Size), by_size);

    g_autofree uint32_t *renumbered = g_new(uint32_t, before + 1);
    *count = 0;
    for (const Size *size = sizes; size < sizes + before; size++) {
        bool kept = size->mentions >= fewest_mentions && size->people.count == SEVERAL_PEOPLE;
        renumbered[size->group] = kept ? (*count)++ : NO_KEY;
    }
    for (Term *term = terms->rows; term < end; term++)
        term->group = term->group == NO_KEY ? NO_KEY : renumbered[term->group];
    return find_centres(terms, *count);
}
