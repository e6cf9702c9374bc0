/* From training mentions to aspects: collect the lemmas, embed, group and name them. */
#include "aspects/clustering.h"
#include "aspects/citable.h"
#include "aspects/grouping.h"
#include "aspects/majority.h"
#include "aspects/naming.h"
#include "aspects/topic_kinds.h"
#include "base/memory.h"
#include "base/random.h"

enum {
    MOST_TOPICS = 2000,
    CENTROIDS = 8, /* For each aspect of topics. */
};

static Lemmas *embedded_lemmas(MentionIterator walk, Side side, Encoder *encoder, fire_error **err)
{
    size_t most = side == SIDE_TOPIC ? MOST_TOPICS : SIZE_MAX;
    g_autoptr(Lemmas) lemmas = lemmas_collect(walk.reviews, walk.mentions, side, most, err);
    if (!lemmas || !lemmas->count)
        return g_steal_pointer(&lemmas);

    g_autofree const char **texts = try_new(const char *, lemmas->count, err);
    if (!texts)
        return NULL;
    for (size_t t = 0; t < lemmas->count; t++)
        texts[t] = lemmas->rows[t].text;
    lemmas->vectors = encoder_embed(encoder, texts, lemmas->count, &lemmas->width, err);
    return lemmas->vectors ? g_steal_pointer(&lemmas) : NULL;
}

static void remember_lemmas(Clustering *clustering, const Lemmas *lemmas, size_t first)
{
    for (const Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++)
        clustering_remember(clustering, lemma->key,
                            lemma->group == NO_KEY ? NO_ASPECT : first + lemma->group);
}

static void vote(HashIndex *majorities, uint64_t key, uint32_t aspect)
{
    majority_vote(hash_index_enter(majorities, key), aspect);
}

static void remember_winners(Clustering *clustering, const HashIndex *majorities,
                             size_t fewest_votes, double least_lead)
{
    for (uint32_t b = 0; b < hash_index_count(majorities); b++) {
        const MajorityVote *majority = hash_index_row(majorities, b);
        if (majority->votes >= fewest_votes && majority->lead >= least_lead * majority->votes)
            clustering_remember(clustering, hash_index_key(majorities, b), majority->aspect);
    }
}

/* So that a stated need of "friendly" finds the staff. */
static void remember_descriptions(Clustering *clustering, const Lemmas *topics,
                                  MentionIterator walk)
{
    enum { ENOUGH = 200000 };
    g_autoptr(HashIndex) majorities = hash_index_new(sizeof(MajorityVote));
    g_autoptr(Words) words = words_new();
    for (size_t seen = 0; seen < ENOUGH && mention_next(&walk); seen++) {
        const Lemma *lemma = mention_lemma(topics, walk.mention, SIDE_TOPIC);
        const char *feature = string_table_text(walk.mentions->phrases, walk.mention->feature);
        if (!feature || !lemma || lemma->group == NO_KEY || lemma->kind == TOPIC_WHOLE)
            continue;
        words_read(words, feature, strlen(feature));
        if (!word_has(words->first, GENERIC))
            vote(majorities, clustering_description_key(words->first), lemma->group);
    }
    remember_winners(clustering, majorities, SEVERAL_PEOPLE, 0.1);
}

static void add_topic_centroids(Clustering *clustering, const Lemmas *topics,
                                const Aspects *aspects)
{
    g_autofree uint8_t *marked = g_new0(uint8_t, aspects->count + 1);
    for (const Lemma *lemma = topics->rows; lemma < topics->rows + topics->count; lemma++) {
        uint32_t aspect = lemma->group;
        if (aspect == NO_KEY || marked[aspect] == CENTROIDS ||
            (marked[aspect] && lemma->people.count < SEVERAL_PEOPLE))
            continue;
        marked[aspect]++;
        Centroid centroid = {aspect, SIDE_TOPIC, aspects->rows[aspect].citable};
        clustering_add_centroid(clustering, centroid, lemma_vector(topics, lemma));
    }
}

/* Rarer topics are mostly figures of speech and what one item happens to be about. */
static FewestMentions fewest_mentions(const Lemmas *topics, const Reviews *reviews)
{
    enum { ONE_MENTION_IN = 400, ONE_REVIEW_IN = 400, BEYOND_CHANCE = 10 };
    size_t mentions = 0, training = reviews_count_part(reviews, PART_TRAIN);
    for (size_t t = 0; t < topics->count; t++)
        mentions += topics->rows[t].mentions;
    size_t fewest = MAX(mentions / ONE_MENTION_IN, MIN(training / 25, BEYOND_CHANCE));
    return (FewestMentions){MAX(fewest, training / ONE_REVIEW_IN),
                            MAX(fewest / 2, training / ONE_REVIEW_IN)};
}

static Aspects *learn_linked(Clustering *clustering, MentionIterator walk, Encoder *encoder,
                             const fire_options *options, fire_error **err)
{
    g_autoptr(Lemmas) topics = embedded_lemmas(walk, SIDE_TOPIC, encoder, err);
    if (!topics)
        return NULL;
    classify_topics(topics, walk.reviews);
    if (!group_topics(topics, walk, options, err))
        return NULL;

    FewestMentions fewest = options_given(options, OPT_ASPECTS)
                                ? (FewestMentions){0}
                                : fewest_mentions(topics, walk.reviews);
    size_t count = 0;
    g_free(groups_renumber(topics, fewest, &count));
    Aspects *aspects = aspects_new(count);
    name_groups(topics, count, SIDE_TOPIC, aspects, 0);
    word_topics(topics, walk, aspects);
    mark_uncitable(topics, walk, aspects);

    clustering->width = topics->width;
    remember_lemmas(clustering, topics, 0);
    remember_descriptions(clustering, topics, walk);
    add_topic_centroids(clustering, topics, aspects);
    return aspects;
}

/* A mention with no phrase of that side goes where most of its topic's go. */
static void remember_topics(Clustering *clustering, const Lemmas *lemmas, Side side, size_t first,
                            const Lemmas *topics, MentionIterator walk)
{
    g_autoptr(HashIndex) majorities = hash_index_new(sizeof(MajorityVote));
    while (mention_next(&walk)) {
        const Lemma *lemma = mention_lemma(lemmas, walk.mention, side);
        const Lemma *topic = mention_lemma(topics, walk.mention, SIDE_TOPIC);
        if (lemma && topic && lemma->group != NO_KEY)
            vote(majorities, clustering_topic_key(side, topic->key, walk.mention->tone),
                 first + lemma->group);
    }
    remember_winners(clustering, majorities, 1, 0);
}

static bool learn_side(Clustering *clustering, const Lemmas *topics, MentionIterator walk,
                       Side side, Aspects *aspects, Encoder *encoder, const fire_options *options,
                       fire_error **err)
{
    g_autoptr(Lemmas) lemmas = embedded_lemmas(walk, side, encoder, err);
    if (!lemmas || !group_phrases(lemmas, options, err))
        return false;

    size_t first = aspects->count, count = 0;
    g_autofree float *centres = groups_renumber(lemmas, (FewestMentions){0}, &count);
    aspects->rows = g_renew(Aspect, aspects->rows, first + count + 1);
    memset(aspects->rows + first, 0, count * sizeof(Aspect));
    aspects->count += count;
    name_groups(lemmas, count, side, aspects, first);
    Aspect *clusters = aspects->rows + first;
    mark_uncitable_clusters(lemmas, side, topics, walk, clusters, count);

    clustering->width = MAX(clustering->width, lemmas->width);
    remember_lemmas(clustering, lemmas, first);
    for (size_t g = 0; g < count; g++)
        clustering_add_centroid(clustering, (Centroid){first + g, side, clusters[g].citable},
                                centres + g * lemmas->width);
    remember_topics(clustering, lemmas, side, first, topics, walk);
    return true;
}

static Aspects *learn_paper(Clustering *clustering, MentionIterator walk, Encoder *encoder,
                            const fire_options *options, fire_error **err)
{
    g_autoptr(Lemmas) topics =
        lemmas_collect(walk.reviews, walk.mentions, SIDE_TOPIC, SIZE_MAX, err);
    if (!topics)
        return NULL;
    classify_topics(topics, walk.reviews);

    g_autoptr(Aspects) aspects = aspects_new(0);
    bool ok = learn_side(clustering, topics, walk, SIDE_NEED, aspects, encoder, options, err) &&
              learn_side(clustering, topics, walk, SIDE_FEATURE, aspects, encoder, options, err);
    return ok ? g_steal_pointer(&aspects) : NULL;
}

Clustering *clustering_learn(const Reviews *reviews, const Mentions *mentions, Encoder *encoder,
                             const fire_options *options, Aspects **aspects, fire_error **err)
{
    g_autoptr(Clustering) clustering = clustering_new();
    clustering->linked = !options_is(options, OPT_METHOD, "paper");
    clustering->complete = true;
    *aspects = (clustering->linked ? learn_linked : learn_paper)(
        clustering, (MentionIterator){reviews, mentions}, encoder, options, err);
    if (!*aspects)
        return NULL;
    clustering->aspects = (*aspects)->count;
    return g_steal_pointer(&clustering);
}
