/* A score is the item's prior, plus the squashed sums of the history's links to it, plus what the
 * pair adds. The best few are found as in Fagin's threshold algorithm: the linked items are few,
 * and each is bounded before it is scored; the others come by falling prior, until even the bound
 * on the pair's part could not lift one into the list. So the list is that of a full scan. */
#include "rank/scorer.h"

#include "base/memory.h"

/* In a recent sum, each past item counts this much of the one after it. */
static const float RECENCY = 0.8f;

/* More than the rounding of a score, so that no bound falls short. */
static const double SLACK = 1e-4;

/* The history */

/* Items of one time count alike. Dividing by the root of the total lets a long history speak louder
 * than a short one, but not in proportion. */
static void weigh_history(Scorer *scorer)
{
    History history = scorer->person.history;
    float totals[2] = {0}, recency = 1;
    for (size_t c = history.count; c-- > 0 && scorer->past_count < MOST_PAST_ITEMS;) {
        const Choice *choice = &history.rows[c];
        if (c + 1 < history.count && choice->time < choice[1].time)
            recency = powf(RECENCY, (float)(history.count - 1 - c));
        if (choice->action == PAST_DISLIKED)
            continue;
        float strength = choice_strength(choice);
        PastItem past = {choice, {strength, recency < 1e-6f ? 0 : strength * recency}};
        scorer->past[scorer->past_count++] = past;
        totals[0] += past.weights[0];
        totals[1] += past.weights[1];
    }
    for (size_t p = 0; p < scorer->past_count; p++)
        for (size_t w = 0; w < G_N_ELEMENTS(totals); w++)
            scorer->past[p].weights[w] /= sqrtf(MAX(totals[w], 1));
}

/* The sums */

static uint32_t *slot_of(const Scorer *scorer, uint32_t item)
{
    /* An odd factor spreads runs of numbers, and keeps apart those that fit the table. */
    size_t slot = (item * (size_t)2654435761u) & scorer->slot_mask;
    while (scorer->slots[slot] && scorer->linked[scorer->slots[slot] - 1] != item)
        slot = (slot + 1) & scorer->slot_mask;
    return &scorer->slots[slot];
}

static bool is_linked(const Scorer *scorer, uint32_t item)
{
    return *slot_of(scorer, item) != 0;
}

const float *scorer_sums(const Scorer *scorer, uint32_t item)
{
    uint32_t slot = *slot_of(scorer, item);
    return slot ? scorer->sums + (slot - 1) * scorer->ranker->link_feature_count : NULL;
}

static void add_links(Scorer *scorer, const LoadedSignal *signal, const PastItem *past)
{
    SparseRow row = sparse_row(signal->signal->links(signal->state), past->choice->item);
    size_t width = scorer->ranker->link_feature_count, count = signal->count;
    size_t values[SIGNAL_FEATURES];
    float weights[SIGNAL_FEATURES];
    for (size_t f = 0; f < count; f++) {
        values[f] = signal->signal->features[f].value;
        weights[f] = past->weights[signal->signal->features[f].recent];
    }
    for (size_t e = 0; e < row.count; e++) {
        const Cell *link = sparse_entry(row, e);
        uint32_t *slot = slot_of(scorer, link->column);
        if (!*slot) {
            scorer->linked[scorer->linked_count] = link->column;
            *slot = ++scorer->linked_count;
        }
        float *sums = scorer->sums + (*slot - 1) * width + signal->first;
        for (size_t f = 0; f < count; f++)
            sums[f] += weights[f] * link[values[f]].value;
    }
}

static bool sum_links(Scorer *scorer, fire_error **err)
{
    const Ranker *ranker = scorer->ranker;
    const LoadedSignal *end = ranker->signals;
    size_t most = 0;
    for (; end < ranker->signals + ranker->signal_count && end->signal->links; end++)
        for (size_t p = 0; p < scorer->past_count; p++)
            most += sparse_row(end->signal->links(end->state), scorer->past[p].choice->item).count;
    most = MIN(most, ranker->items.count);

    scorer->slot_mask = ((size_t)1 << g_bit_storage(2 * most)) - 1;
    scorer->slots = try_new(uint32_t, scorer->slot_mask + 1, err);
    scorer->linked = try_new(uint32_t, most, err);
    scorer->sums = try_new(float, most * ranker->link_feature_count, err);
    if (!scorer->slots || !scorer->linked || !scorer->sums)
        return false;
    for (const LoadedSignal *signal = ranker->signals; signal < end; signal++)
        for (size_t p = 0; p < scorer->past_count; p++)
            add_links(scorer, signal, &scorer->past[p]);
    return true;
}

Scorer *scorer_new(const Ranker *ranker, Person person, fire_error **err)
{
    g_autoptr(Scorer) scorer = g_new(Scorer, 1);
    *scorer = (Scorer){ranker, person, g_new(PastItem, MIN(person.history.count, MOST_PAST_ITEMS))};
    for (size_t s = 0; s < ranker->signal_count; s++) {
        const LoadedSignal *signal = &ranker->signals[s];
        if (signal->signal->pair_bound)
            scorer->pair_bounds[s] = ranker->blend.weights[signal->first] *
                                     signal->signal->pair_bound(signal->state, &person);
        scorer->pair_bound += scorer->pair_bounds[s];
    }
    weigh_history(scorer);
    return sum_links(scorer, err) ? g_steal_pointer(&scorer) : NULL;
}

void scorer_free(Scorer *scorer)
{
    if (!scorer)
        return;
    g_free(scorer->past);
    g_free(scorer->slots);
    g_free(scorer->linked);
    g_free(scorer->sums);
    g_free(scorer);
}

/* Scores */

double scorer_pair_part(const Scorer *scorer, size_t signal, uint32_t item)
{
    const Ranker *ranker = scorer->ranker;
    const LoadedSignal *loaded = &ranker->signals[signal];
    if (scorer->pair_bounds[signal] == 0)
        return 0;
    return ranker->blend.weights[loaded->first] *
           loaded->signal->score_pair(loaded->state, &ranker->items, &scorer->person, item);
}

static double prior_and_links(const Scorer *scorer, uint32_t item, const float *sums)
{
    const Ranker *ranker = scorer->ranker;
    double score = ranker->priors[item];
    for (size_t f = 0; f < ranker->link_feature_count; f++)
        if (sums[f] != 0 && ranker->blend.weights[f] > 0)
            score += (double)ranker->blend.weights[f] * scorer_squash(scorer, f, sums[f]);
    return score;
}

/* -INFINITY as soon as the score is sure to stay under the threshold. The last signals have fixed
 * weights, which are large, so they go first. */
static double add_pair_parts(const Scorer *scorer, uint32_t item, double score, double threshold)
{
    double left = scorer->pair_bound;
    for (size_t s = scorer->ranker->signal_count; s-- > 0;) {
        if (score + left + SLACK < threshold)
            return -INFINITY;
        score += scorer_pair_part(scorer, s, item);
        left -= scorer->pair_bounds[s];
    }
    return score;
}

double scorer_score(const Scorer *scorer, uint32_t item)
{
    double score = is_linked(scorer, item)
                       ? prior_and_links(scorer, item, scorer_sums(scorer, item))
                       : scorer->ranker->priors[item];
    return add_pair_parts(scorer, item, score, -INFINITY);
}

/* The search */

/* asinh is concave above 0, so a weighted sum of asinh(x) is at most the whole weight times asinh
 * of the weighted mean. Turned round, that is a test with no logarithm for each feature. */
typedef struct {
    float slopes[MOST_LINK_FEATURES]; /* weight / spread / the whole weight */
    float weight;
} LinkBound;

static LinkBound link_bound_of(const Ranker *ranker)
{
    LinkBound bound = {.weight = 1e-9f};
    for (size_t f = 0; f < ranker->link_feature_count; f++)
        bound.weight += ranker->blend.weights[f];
    for (size_t f = 0; f < ranker->link_feature_count; f++)
        bound.slopes[f] = ranker->blend.weights[f] / ranker->blend.spreads[f] / bound.weight;
    return bound;
}

static bool links_may_reach(const LinkBound *bound, const float *sums, size_t count, double gap)
{
    float mean = 0, x = (float)gap / bound->weight;
    for (size_t f = 0; f < count; f++)
        mean += bound->slopes[f] * MAX(sums[f], 0);
    return mean >= x * (1 + x * x / 6 * (1 + x * x / 20)); /* The series of sinh, cut short. */
}

typedef struct {
    const Scorer *scorer;
    ItemTest *test;
    const void *context;
    TopItems *best;
} Search;

static void consider(const Search *search, uint32_t item, double score)
{
    double threshold = top_items_threshold(search->best);
    if (score + search->scorer->pair_bound + SLACK >= threshold &&
        search->scorer->ranker->items.ids[item] && search->test(search->context, item))
        top_items_offer(search->best, item, add_pair_parts(search->scorer, item, score, threshold));
}

static double least_before_pair(const Search *search)
{
    return top_items_threshold(search->best) - search->scorer->pair_bound - SLACK;
}

static void search_linked(const Search *search)
{
    const Scorer *scorer = search->scorer;
    const Ranker *ranker = scorer->ranker;
    LinkBound bound = link_bound_of(ranker);
    for (size_t place = 0; place < scorer->linked_count; place++) {
        uint32_t item = scorer->linked[place];
        const float *sums = scorer->sums + place * ranker->link_feature_count;
        double gap = least_before_pair(search) - ranker->priors[item];
        if (links_may_reach(&bound, sums, ranker->link_feature_count, gap))
            consider(search, item, prior_and_links(scorer, item, sums));
    }
}

static void search_unlinked(const Search *search)
{
    const Ranker *ranker = search->scorer->ranker;
    for (size_t k = 0; k < ranker->order_count && ranker->ceilings[k] >= least_before_pair(search);
         k++)
        if (!is_linked(search->scorer, ranker->order[k]))
            consider(search, ranker->order[k], ranker->priors[ranker->order[k]]);
}

void scorer_best(const Scorer *scorer, ItemTest *test, const void *context, TopItems *best)
{
    Search search = {scorer, test, context, best};
    search_linked(&search);
    search_unlinked(&search);
    top_items_sort(best);
}
