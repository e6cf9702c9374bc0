/* The best few are found as in Fagin's threshold algorithm. The linked items come first, and the
 * others by falling prior, until even the most that a pair adds could not lift one into the list.
 * Each is bounded, then estimated, and scored only if its estimate is within the margin of the
 * list. So the list is that of a full scan. Under stated needs, every item is bounded. */
#include "rank/scorer.h"

/* More than the rounding of a score, so that no bound falls short. */
static const double SLACK = 1e-4;

enum { MOST_WAITING = 256 };

/* asinh is concave above 0, so a weighted sum of asinh(x) is at most the whole weight times asinh
 * of the weighted mean. Turned round, that is a test with no logarithm for each feature. */
typedef struct {
    float slopes[MOST_LINK_FEATURES]; /* weight / spread / the whole weight */
    float per_weight;
} LinkBound;
G_STATIC_ASSERT(MOST_LINK_FEATURES % SUM_LANES == 0);

static LinkBound link_bound_of(const Ranker *ranker)
{
    float weight = 1e-9f;
    for (size_t f = 0; f < ranker->link_feature_count; f++)
        weight += ranker->blend.weights[f];
    LinkBound bound = {.per_weight = 1 / weight};
    for (size_t f = 0; f < ranker->link_feature_count; f++)
        bound.slopes[f] = ranker->blend.weights[f] / ranker->blend.spreads[f] / weight;
    return bound;
}

static inline bool links_may_reach(const LinkBound *bound, const float *sums, size_t count,
                                   double gap)
{
    float lanes[SUM_LANES] = {0}, x = (float)gap * bound->per_weight;
    for (size_t f = 0; f < count; f += SUM_LANES)
        for (size_t l = 0; l < SUM_LANES; l++)
            lanes[l] += bound->slopes[f + l] * MAX(sums[f + l], 0);
    float mean = (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
    return mean >=
           x * (1 + x * x * (1 / 6.0f + x * x * (1 / 120.0f))); /* sinh's series, cut short. */
}

typedef struct {
    const Scorer *scorer;
    LinkBound bound;
    ItemTest *test;
    const void *context;
    TopItems *best;
    TopItems assured;                 /* By the least that each could score. */
    double least;                     /* An item with a lower estimate cannot enter the list. */
    ScoredItem waiting[MOST_WAITING]; /* With their estimates. */
    size_t waiting_count;
} Search;

static void raise_least(Search *search, const TopItems *top)
{
    search->least =
        fmax(search->least, top_items_threshold(top) - search->scorer->pair_bound.margin - SLACK);
}

static int by_falling_score(const void *a, const void *b)
{
    double left = ((const ScoredItem *)a)->score, right = ((const ScoredItem *)b)->score;
    return (left < right) - (left > right);
}

static void score_item(Search *search, uint32_t item)
{
    top_items_offer(search->best, item, scorer_score(search->scorer, item));
    raise_least(search, search->best);
}

/* The likeliest go first, so that most of the others need no score. */
static void score_waiting(Search *search)
{
    qsort(search->waiting, search->waiting_count, sizeof(ScoredItem), by_falling_score);
    for (size_t w = 0; w < search->waiting_count && search->waiting[w].score >= search->least; w++)
        score_item(search, search->waiting[w].item);
    search->waiting_count = 0;
}

static void add_waiting(Search *search, uint32_t item, double estimate)
{
    search->waiting[search->waiting_count++] = (ScoredItem){estimate, item};
    top_items_offer(&search->assured, item, estimate - search->scorer->pair_bound.margin);
    raise_least(search, &search->assured);
    if (search->waiting_count == MOST_WAITING)
        score_waiting(search);
}

static inline bool may_reach(const Search *search, const float *sums, double without_links)
{
    double gap = search->least - without_links;
    return sums ? links_may_reach(&search->bound, sums, search->scorer->ranker->link_feature_count,
                                  gap)
                : gap <= 0;
}

static double estimate_without_links(const Scorer *scorer, uint32_t item, bool by_ceilings)
{
    double estimate = scorer->ranker->priors[item];
    for (const PairSignal *pair = scorer->pairs; pair < scorer->pairs + scorer->pair_count;
         pair++) {
        PairScorer *own = pair->scorer;
        estimate +=
            pair->weight * (by_ceilings && own->ceiling ? own->ceiling : own->estimate)(own, item);
    }
    return estimate;
}

static void consider(Search *search, uint32_t item, const float *sums)
{
    const Scorer *scorer = search->scorer;
    if (scorer->has_ceilings &&
        !may_reach(search, sums, estimate_without_links(scorer, item, true)))
        return;
    double estimate = estimate_without_links(scorer, item, false);
    if (!may_reach(search, sums, estimate))
        return;
    estimate += scorer_link_part(scorer, sums);
    if (estimate >= search->least && scorer->ranker->items.ids[item] &&
        search->test(search->context, item))
        add_waiting(search, item, estimate);
}

static double most_from_pair(const Scorer *scorer, float length)
{
    return scorer->pair_bound.most + scorer->pair_bound.per_length * length;
}

static void search_linked(Search *search)
{
    const Scorer *scorer = search->scorer;
    const Ranker *ranker = scorer->ranker;
    for (uint32_t place = 0; place < scorer->linked_count; place++) {
        uint32_t item = scorer->linked ? scorer->linked[place + 1] : place;
        const float *sums = scorer->sums + place * ranker->link_feature_count;
        if (may_reach(search, sums,
                      ranker->priors[item] +
                          most_from_pair(scorer, ranker->items.ratings.lengths[item])))
            consider(search, item, sums);
    }
}

static void search_unlinked(Search *search)
{
    const Scorer *scorer = search->scorer;
    const Ranker *ranker = scorer->ranker;
    const ItemRatings *ratings = &ranker->items.ratings;
    double most = most_from_pair(scorer, ratings->longest);
    for (size_t k = 0; k < ranker->order_count && ranker->ceilings[k] + most >= search->least;
         k++) {
        uint32_t item = ranker->order[k];
        if (ranker->ceilings[k] + most_from_pair(scorer, ratings->lengths[item]) >= search->least &&
            !scorer_sums(scorer, item))
            consider(search, item, NULL);
    }
}

/* Needs outweigh the priors, whose order would then only jump about in memory. */
static void search_all(Search *search)
{
    for (uint32_t item = 0; item < search->scorer->ranker->items.count; item++)
        consider(search, item, scorer_sums(search->scorer, item));
}

void scorer_best_of(const Scorer *scorer, const GArray *items, ItemTest *test, const void *context,
                    TopItems *best)
{
    g_autofree ScoredItem *assured = g_new(ScoredItem, best->most);
    Search search = {scorer, link_bound_of(scorer->ranker), test,     context,
                     best,   {assured, best->most},         -INFINITY};
    for (size_t i = 0; items && i < items->len; i++) {
        uint32_t item = g_array_index(items, uint32_t, i);
        consider(&search, item, scorer_sums(scorer, item));
    }
    if (!items && scorer->has_ceilings) {
        search_all(&search);
    } else if (!items) {
        search_linked(&search);
        search_unlinked(&search);
    }
    score_waiting(&search);
    top_items_sort(best);
}

void scorer_best(const Scorer *scorer, ItemTest *test, const void *context, TopItems *best)
{
    scorer_best_of(scorer, NULL, test, context, best);
}
