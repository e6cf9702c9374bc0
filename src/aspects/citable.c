#include "aspects/citable.h"

#include "aspects/thesaurus.h"

#include <math.h>

static const double ECHO = 0.7, ECHO_MARGIN = 0.15;
static const double RARE = 0.025; /* Of the mentions of all aspects. */
enum { FEWEST_TO_CORRELATE = 30 };

/* For the correlation of tones with ratings. */
typedef struct {
    double n, x, y, xx, xy, yy;
} CorrelationSums;

static void add_pair(CorrelationSums *sums, double x, double y)
{
    *sums = (CorrelationSums){sums->n + 1,      sums->x + x,      sums->y + y,
                              sums->xx + x * x, sums->xy + x * y, sums->yy + y * y};
}

static double correlation(const CorrelationSums *sums)
{
    double spread =
        (sums->n * sums->xx - sums->x * sums->x) * (sums->n * sums->yy - sums->y * sums->y);
    return sums->n >= FEWEST_TO_CORRELATE && spread > 1e-9
               ? (sums->n * sums->xy - sums->x * sums->y) / sqrt(spread)
               : 0;
}

/* Where people write only of what decided their rating, every aspect follows it closely. An echo
 * follows it more closely than the others. */
static bool is_echo(const CorrelationSums *aspect, double usual)
{
    return correlation(aspect) >= fmax(ECHO, usual + ECHO_MARGIN);
}

/* Clearly so: 1 / sqrt(n) is about the standard error. */
static bool hardly_follows_ratings(const CorrelationSums *aspect, double usual)
{
    double own = correlation(aspect);
    return aspect->n >= FEWEST_TO_CORRELATE && own < 0.6 * usual &&
           (usual - own) * sqrt(aspect->n) > 1.5;
}

/* Each aspect's, for g_free; and after them, those of all but the item as a whole. */
static CorrelationSums *sum_tones_and_ratings(const Lemmas *topics, MentionIterator walk,
                                              size_t aspects)
{
    CorrelationSums *sums = g_new0(CorrelationSums, aspects + 1);
    while (mention_next(&walk)) {
        const Lemma *lemma = mention_lemma(topics, walk.mention, SIDE_TOPIC);
        double rating = walk.reviews->rows[walk.review].rating;
        if (lemma && lemma->group != NO_KEY && lemma->kind != TOPIC_WHOLE) {
            add_pair(&sums[lemma->group], walk.mention->tone, rating);
            add_pair(&sums[aspects], walk.mention->tone, rating);
        }
    }
    return sums;
}

static bool is_listed(const Aspect *aspect, Words *words)
{
    return thesaurus_entry(lemma_key(SIDE_TOPIC, aspect->name, words));
}

void mark_uncitable(const Lemmas *topics, MentionIterator walk, Aspects *aspects)
{
    g_autofree CorrelationSums *sums = sum_tones_and_ratings(topics, walk, aspects->count);
    double usual = correlation(&sums[aspects->count]);
    g_autoptr(Words) words = words_new();
    for (const Lemma *lemma = topics->rows; lemma < topics->rows + topics->count; lemma++) {
        if (lemma->group == NO_KEY)
            continue;
        Aspect *aspect = &aspects->rows[lemma->group];
        /* A "dirty" joke and a "clean" beer have nothing to do with cleanliness. */
        bool rare = (double)aspect->mentions < RARE * sums[aspects->count].n;
        bool figurative = lemma->implicit && 2 * lemma->mentions > aspect->mentions &&
                          (rare || hardly_follows_ratings(&sums[lemma->group], usual));
        bool echo = !is_listed(aspect, words) && is_echo(&sums[lemma->group], usual);
        if (lemma->kind == TOPIC_WHOLE || figurative || echo)
            aspect->citable = false;
    }
}

void mark_uncitable_clusters(const Lemmas *phrases, Side side, const Lemmas *topics,
                             MentionIterator walk, Aspect *clusters, size_t count)
{
    g_autofree size_t *of_whole = g_new0(size_t, count + 1);
    while (mention_next(&walk)) {
        const Lemma *phrase = mention_lemma(phrases, walk.mention, side);
        const Lemma *topic = mention_lemma(topics, walk.mention, SIDE_TOPIC);
        if (phrase && topic && phrase->group != NO_KEY)
            of_whole[phrase->group] += topic->kind == TOPIC_WHOLE;
    }
    for (size_t c = 0; c < count; c++)
        if (2 * of_whole[c] > clusters[c].mentions)
            clusters[c].citable = false;
}
