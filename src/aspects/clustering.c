/* From training mentions to aspects: collect the terms, embed, group and name them. */
#include "aspects/centroids.h"
#include "aspects/citable.h"
#include "aspects/grouping.h"
#include "aspects/naming.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"

enum {
    MOST_TOPICS = 2000,
    MOST_PHRASES = 10000,
    EMBEDDED_AT_ONCE = 1024,
    CENTROIDS = 8, /* For each aspect of topics. */
};

/* Finds the commonest of many aspects if it has a majority (Boyer and Moore, 1991). */
typedef struct {
    uint32_t aspect, lead, votes;
} MajorityVote;

static bool embed_terms(Terms *terms, Encoder *encoder, const fire_options *options,
                        fire_error **err)
{
    for (size_t done = 0; done < terms->count;) {
        const char *texts[EMBEDDED_AT_ONCE];
        size_t count = MIN(terms->count - done, EMBEDDED_AT_ONCE);
        for (size_t t = 0; t < count; t++)
            texts[t] = terms->rows[done + t].text;
        g_autofree float *vectors = encoder_embed(encoder, texts, count, &terms->width, err);
        if (vectors && !terms->vectors)
            terms->vectors = try_new(float, terms->count * terms->width, err);
        if (!vectors || !terms->vectors)
            return false;
        memcpy(terms->vectors + done * terms->width, vectors, count * terms->width * sizeof(float));
        done += count;
        if (!progress_report(options, "embedding phrases", done, terms->count, err))
            return false;
    }
    return true;
}

static Terms *embedded_terms(MentionIterator walk, Side side, Encoder *encoder,
                             const fire_options *options, fire_error **err)
{
    size_t most = side == SIDE_TOPIC ? MOST_TOPICS : MOST_PHRASES;
    g_autoptr(Terms) terms = terms_collect(walk.reviews, walk.mentions, side, most, err);
    return terms && embed_terms(terms, encoder, options, err) ? g_steal_pointer(&terms) : NULL;
}

static void remember_terms(Clustering *clustering, const Terms *terms, size_t first)
{
    for (const Term *term = terms->rows; term < terms->rows + terms->count; term++)
        clustering_remember(clustering, term->key,
                            term->group == NO_KEY ? NO_ASPECT : first + term->group);
}

static void vote(HashIndex *majorities, uint64_t key, uint32_t aspect)
{
    MajorityVote *majority = hash_index_enter(majorities, key);
    if (majority->lead == 0)
        majority->aspect = aspect;
    majority->lead += majority->aspect == aspect ? 1 : -1;
    majority->votes++;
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
static void remember_descriptions(Clustering *clustering, const Terms *topics, MentionIterator walk)
{
    enum { ENOUGH = 200000 };
    g_autoptr(HashIndex) majorities = hash_index_new(sizeof(MajorityVote));
    g_autoptr(Words) words = words_new();
    for (size_t seen = 0; seen < ENOUGH && mention_next(&walk); seen++) {
        const Term *term = mention_term(topics, walk.mention, SIDE_TOPIC);
        const char *feature = string_table_text(walk.mentions->phrases, walk.mention->feature);
        if (!feature || !term || term->group == NO_KEY || term->kind == TOPIC_WHOLE)
            continue;
        words_read(words, feature, strlen(feature));
        if (!word_has(words->first, GENERIC))
            vote(majorities, clustering_description_key(words->first), term->group);
    }
    remember_winners(clustering, majorities, SEVERAL_PEOPLE, 0.1);
}

static void mark_topics(Clustering *clustering, const Terms *topics, const Aspects *aspects)
{
    g_autofree uint8_t *marked = g_new0(uint8_t, aspects->count + 1);
    for (const Term *term = topics->rows; term < topics->rows + topics->count; term++) {
        uint32_t aspect = term->group;
        if (aspect == NO_KEY || marked[aspect] == CENTROIDS ||
            (marked[aspect] && term->people.count < SEVERAL_PEOPLE))
            continue;
        marked[aspect]++;
        Centroid centroid = {aspect, SIDE_TOPIC, aspects->rows[aspect].citable};
        clustering_add_centroid(clustering, centroid, term_vector(topics, term));
    }
}

/* Rarer topics are mostly figures of speech and what one item happens to be about. */
static size_t fewest_mentions(const Terms *topics, const Reviews *reviews)
{
    enum { ONE_MENTION_IN = 600, ONE_REVIEW_IN = 300 };
    size_t mentions = 0;
    for (size_t t = 0; t < topics->count; t++)
        mentions += topics->rows[t].mentions;
    return MAX(mentions / ONE_MENTION_IN, reviews_count_part(reviews, PART_TRAIN) / ONE_REVIEW_IN);
}

static Aspects *learn_linked(Clustering *clustering, MentionIterator walk, Encoder *encoder,
                             const fire_options *options, fire_error **err)
{
    g_autoptr(Terms) topics = embedded_terms(walk, SIDE_TOPIC, encoder, options, err);
    if (!topics)
        return NULL;
    weigh_topics(topics, walk.reviews);
    if (!group_topics(topics, walk, options, err))
        return NULL;

    size_t fewest = options_given(options, OPT_ASPECTS) ? 0 : fewest_mentions(topics, walk.reviews);
    size_t count = 0;
    g_free(groups_settle(topics, fewest, &count));
    Aspects *aspects = aspects_new(count);
    name_groups(topics, count, SIDE_TOPIC, aspects, 0);
    word_topics(topics, walk, aspects);
    mark_uncitable(topics, walk, aspects);

    clustering->width = topics->width;
    remember_terms(clustering, topics, 0);
    remember_descriptions(clustering, topics, walk);
    mark_topics(clustering, topics, aspects);
    return aspects;
}

/* A phrase that is missing, or too rare to embed, goes where most of its topic's go. */
static bool remember_topics(Clustering *clustering, const Terms *terms, Side side, size_t first,
                            MentionIterator walk, fire_error **err)
{
    g_autoptr(Terms) topics = terms_collect(walk.reviews, walk.mentions, SIDE_TOPIC, SIZE_MAX, err);
    if (!topics)
        return false;
    g_autoptr(HashIndex) majorities = hash_index_new(sizeof(MajorityVote));
    while (mention_next(&walk)) {
        const Term *term = mention_term(terms, walk.mention, side);
        const Term *topic = mention_term(topics, walk.mention, SIDE_TOPIC);
        if (term && topic && term->group != NO_KEY)
            vote(majorities, clustering_topic_key(side, topic->key, walk.mention->tone),
                 first + term->group);
    }
    remember_winners(clustering, majorities, 1, 0);
    return true;
}

static bool learn_side(Clustering *clustering, MentionIterator walk, Side side, Aspects *aspects,
                       Encoder *encoder, const fire_options *options, fire_error **err)
{
    g_autoptr(Terms) terms = embedded_terms(walk, side, encoder, options, err);
    if (!terms || !group_phrases(terms, options, err))
        return false;

    size_t first = aspects->count, count = 0;
    g_autofree float *centres = groups_settle(terms, 0, &count);
    aspects->rows = g_renew(Aspect, aspects->rows, first + count + 1);
    memset(aspects->rows + first, 0, count * sizeof(Aspect));
    aspects->count += count;
    name_groups(terms, count, side, aspects, first);

    clustering->width = MAX(clustering->width, terms->width);
    clustering->complete &= terms->complete;
    remember_terms(clustering, terms, first);
    for (size_t g = 0; g < count; g++)
        clustering_add_centroid(clustering, (Centroid){first + g, side, true},
                                centres + g * terms->width);
    return remember_topics(clustering, terms, side, first, walk, err);
}

static Aspects *learn_paper(Clustering *clustering, MentionIterator walk, Encoder *encoder,
                            const fire_options *options, fire_error **err)
{
    g_autoptr(Aspects) aspects = aspects_new(0);
    bool ok = learn_side(clustering, walk, SIDE_NEED, aspects, encoder, options, err) &&
              learn_side(clustering, walk, SIDE_FEATURE, aspects, encoder, options, err);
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
