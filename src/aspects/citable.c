#include "aspects/citable.h"

#include "extract/builtin/word_counts.h"

#include <math.h>

static const double ECHO = 0.7, ECHO_MARGIN = 0.15;
enum { FEWEST_TO_CORRELATE = 30 };

/* For the correlation of tones with ratings. */
typedef struct {
    double n, x, y, xx, xy, yy;
} CorrelationSums;

/* A part of the item gets described: "the plot is thin". Or it is often named to be judged: "great
 * lacing". Junk is neither, or is what the item is likened to: "a moving portrait". */
static bool is_solid(const WordCounts *counts, const WordCount *noun, double mentions)
{
    double usual = noun->uses * (double)counts->described / (double)counts->nouns;
    if (noun->described >= 2 * usual || mentions > noun->uses)
        return true;
    bool described = noun->described >= 2 && noun->described >= 0.7 * usual;
    bool staple = noun->uses >= 1000 && noun->uses >= 0.005 * (double)counts->nouns;
    bool judged = mentions >= (staple ? 0.12 : 0.25) * noun->uses;
    return (described || judged) && noun->indefinite < 0.45 * noun->uses;
}

/* `mentions` is how many the counted reviews hold. */
static TopicKind kind_of(const WordCounts *counts, const Words *topic, const WordCount *noun,
                         double mentions)
{
    const Word *head = topic->end - 1;
    bool alone = head == topic->first || word_has(topic->first, LIMITING);
    if (word_has(head, ITEM) || (noun && word_counts_uses(counts, noun) & USED_AS_ITEM) ||
        (alone && word_has(head, VAGUE)))
        return TOPIC_WHOLE;
    if (!noun || !alone)
        return TOPIC_SOLID;
    if (noun->owned >= 3 && noun->owned >= 0.28 * noun->determined && mentions < 0.5 * noun->uses)
        return TOPIC_FOREIGN;
    return is_solid(counts, noun, mentions) ? TOPIC_SOLID : TOPIC_WEAK;
}

void classify_topics(Lemmas *topics, const Reviews *reviews)
{
    g_autoptr(GArray) sample = word_counts_sample(reviews);
    g_autoptr(WordCounts) counts = word_counts_new(reviews, sample);
    double sampled = sample->len / (double)reviews_count_part(reviews, PART_TRAIN);
    g_autoptr(Words) words = words_new();
    for (Lemma *lemma = topics->rows; lemma < topics->rows + topics->count; lemma++) {
        words_read(words, lemma->text, strlen(lemma->text));
        const WordCount *noun =
            hash_index_find(counts->words, word_counts_noun_key(words->end - 1));
        double mentions = sampled * (double)lemma->mentions;
        lemma->kind = kind_of(counts, words, noun, mentions);
        lemma->implicit = (noun ? noun->uses : 0) < 0.1 * mentions;
    }
}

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
    return aspect->n >= FEWEST_TO_CORRELATE && own < 0.75 * usual &&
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

void mark_uncitable(const Lemmas *topics, MentionIterator walk, Aspects *aspects)
{
    g_autofree CorrelationSums *sums = sum_tones_and_ratings(topics, walk, aspects->count);
    double usual = correlation(&sums[aspects->count]);
    for (const Lemma *lemma = topics->rows; lemma < topics->rows + topics->count; lemma++) {
        if (lemma->group == NO_KEY)
            continue;
        Aspect *aspect = &aspects->rows[lemma->group];
        /* A "dirty" joke and a "clean" beer have nothing to do with cleanliness. */
        bool figurative = lemma->implicit && 2 * lemma->mentions > aspect->mentions &&
                          hardly_follows_ratings(&sums[lemma->group], usual);
        if (lemma->kind == TOPIC_WHOLE || figurative || is_echo(&sums[lemma->group], usual))
            aspect->citable = false;
    }
}
