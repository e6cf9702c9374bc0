/* A score is the item's prior, plus the squashed sums of the history's links to it, plus what the
 * pair adds. */
#include "rank/scorer.h"

#include "base/memory.h"
#include "base/simd.h"

/* In a recent sum, each past item counts this much of the one after it. */
static const float RECENCY = 0.8f;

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
    /* One branch, which is seldom taken, and not two that cannot be foreseen. */
    while ((scorer->slots[slot] != 0) & (scorer->linked[scorer->slots[slot]] != item))
        slot = (slot + 1) & scorer->slot_mask;
    return &scorer->slots[slot];
}

const float *scorer_sums(const Scorer *scorer, uint32_t item)
{
    uint32_t slot = scorer->slots ? *slot_of(scorer, item) : item + 1;
    return slot ? scorer->sums + (slot - 1) * scorer->ranker->link_feature_count : NULL;
}

static inline uint32_t enter_item(Scorer *scorer, uint32_t item)
{
    uint32_t *slot = slot_of(scorer, item);
    uint32_t is_new = !*slot;
    scorer->linked_count += is_new;
    *slot |= (uint32_t)scorer->linked_count & -is_new;
    scorer->linked[*slot] = item;
    return *slot - 1;
}

enum { SUMMANDS_AT_ONCE = 3 };

/* A feature that one past item counts in. Most of a long history is too old for the recent ones. */
typedef struct {
    size_t feature, value;
    float weight;
} Summand;

static size_t find_summands(const LoadedSignal *signal, const PastItem *past, Summand *summands)
{
    size_t count = 0;
    for (size_t own = 0; own < signal->count; own++) {
        const Feature *feature = &signal->signal->features[own];
        summands[count] =
            (Summand){signal->first + own, feature->value, past->weights[feature->recent]};
        count += summands[count].weight != 0;
    }
    return count;
}

static SparseRow row_of(const Scorer *scorer, const SparseRows *links, size_t past)
{
    return sparse_row(links, past < scorer->past_count ? scorer->past[past].choice->item : NO_ITEM);
}

static RowGuide *guides_of(const Scorer *scorer, const LoadedSignal *signal)
{
    return scorer->guides + (size_t)(signal - scorer->ranker->signals) * scorer->past_count;
}

/* Fills the guide, and sets where each entry's sums start. */
static void place_row(Scorer *scorer, SparseRow row, RowGuide *guide, float **sums)
{
    size_t width = scorer->ranker->link_feature_count;
    unsigned shift = scorer->range_shift;
    float *all = scorer->sums;
    guide->cells = row.count ? row.cells : NULL;
    for (size_t e = 0; scorer->slots && e < row.count; e++) {
        uint32_t item = sparse_entry(row, e)->column;
        guide->lasts[item >> shift] = (uint8_t)e;
        sums[e] = all + enter_item(scorer, item) * width;
    }
    if (scorer->slots)
        return;
#pragma GCC unroll 4
    for (size_t e = 0; e < row.count; e++) {
        uint32_t item = sparse_entry(row, e)->column;
        guide->lasts[item >> shift] = (uint8_t)e;
        sums[e] = all + item * width;
    }
}

/* The rows of a history lie far apart in memory, so the next is fetched while this one is added. */
static ALWAYS_INLINE void add_row(float *const *sums, SparseRow row, SparseRow next,
                                  const Summand *summands, size_t count)
{
    Summand own[SUMMANDS_AT_ONCE];
    memcpy(own, summands, count * sizeof *own);
    for (size_t e = 0; e < row.count; e++) {
        if (e < next.count)
            __builtin_prefetch(sparse_entry(next, e));
#pragma GCC unroll 3
        for (size_t s = 0; s < count; s++)
            sums[e][own[s].feature] += own[s].weight * sparse_entry(row, e)[own[s].value].value;
    }
}

/* A constant count keeps the summands in registers. */
static void add_summands(float *const *sums, SparseRow row, SparseRow next, const Summand *summands,
                         size_t count)
{
    for (; count >= SUMMANDS_AT_ONCE; count -= SUMMANDS_AT_ONCE, summands += SUMMANDS_AT_ONCE)
        add_row(sums, row, next, summands, SUMMANDS_AT_ONCE);
    for (; count; count--, summands++)
        add_row(sums, row, next, summands, 1);
}

static void add_links(Scorer *scorer, const LoadedSignal *signal)
{
    const SparseRows *links = signal->signal->links(signal->state);
    for (size_t p = 0; p < scorer->past_count; p++) {
        SparseRow row = row_of(scorer, links, p);
        float *sums[MOST_ROW_LINKS];
        place_row(scorer, row, &guides_of(scorer, signal)[p], sums);
        Summand summands[SIGNAL_FEATURES];
        add_summands(sums, row, row_of(scorer, links, p + 1), summands,
                     find_summands(signal, &scorer->past[p], summands));
    }
}

void scorer_links_to(const Scorer *scorer, const LoadedSignal *signal, uint32_t item,
                     const Cell **links)
{
    const RowGuide *guides = guides_of(scorer, signal);
    size_t stride = signal->signal->links(signal->state)->width + 1;
    size_t range = item >> scorer->range_shift;
    for (size_t p = 0; p < scorer->past_count; p++) {
        links[p] = guides[p].cells ? guides[p].cells + guides[p].lasts[range] * stride : NULL;
        __builtin_prefetch(links[p]);
    }
    for (size_t p = 0; p < scorer->past_count; p++) {
        const Cell *link = links[p];
        while (link && link != guides[p].cells && link->column > item)
            link -= stride;
        links[p] = link && link->column == item ? link : NULL;
    }
}

static bool make_table(Scorer *scorer, size_t links, fire_error **err)
{
    size_t items = scorer->ranker->items.count, most = MIN(links, items);
    scorer->sums = try_new(float, most * scorer->ranker->link_feature_count + SUM_LANES, err);
    if (links >= items) {
        scorer->linked_count = items;
        return scorer->sums != NULL;
    }
    scorer->slot_mask = ((size_t)1 << g_bit_storage(MIN(4 * most, items))) - 1;
    scorer->slots = try_new(uint32_t, scorer->slot_mask + 1, err);
    scorer->linked = try_new(uint32_t, most + 1, err);
    return scorer->sums && scorer->slots && scorer->linked;
}

static bool sum_links(Scorer *scorer, fire_error **err)
{
    const Ranker *ranker = scorer->ranker;
    const LoadedSignal *end = ranker->signals;
    size_t links = 0;
    for (; end < ranker->signals + ranker->signal_count && end->signal->links; end++)
        for (size_t p = 0; p < scorer->past_count; p++)
            links += sparse_row(end->signal->links(end->state), scorer->past[p].choice->item).count;
    scorer->range_shift = g_bit_storage(ranker->items.count / ITEM_RANGES);
    scorer->guides = try_new(RowGuide, (size_t)(end - ranker->signals) * scorer->past_count, err);
    if (!scorer->guides || !make_table(scorer, links, err))
        return false;
    for (const LoadedSignal *signal = ranker->signals; signal < end; signal++)
        add_links(scorer, signal);
    return true;
}

/* The pairs */

static void add_pair_signal(Scorer *scorer, size_t signal)
{
    const Ranker *ranker = scorer->ranker;
    const LoadedSignal *loaded = &ranker->signals[signal];
    PairSignal pair = {loaded->signal->pair_scorer(loaded->state, &ranker->items, &scorer->person),
                       signal, ranker->blend.weights[loaded->first]};
    if (!pair.scorer)
        return;
    scorer->pairs[scorer->pair_count++] = pair;
    scorer->has_ceilings |= pair.scorer->ceiling != NULL;
    scorer->pair_bound.most += pair.weight * pair.scorer->bound.most;
    scorer->pair_bound.per_length += pair.weight * pair.scorer->bound.per_length;
    scorer->pair_bound.margin += pair.weight * pair.scorer->bound.margin;
}

Scorer *scorer_new(const Ranker *ranker, Person person, fire_error **err)
{
    g_autoptr(Scorer) scorer = g_new(Scorer, 1);
    *scorer = (Scorer){ranker, person, g_new(PastItem, MIN(person.history.count, MOST_PAST_ITEMS))};
    for (size_t s = ranker->signal_count; s-- > 0;)
        if (ranker->signals[s].signal->pair_scorer)
            add_pair_signal(scorer, s);
    weigh_history(scorer);
    return sum_links(scorer, err) ? g_steal_pointer(&scorer) : NULL;
}

void scorer_free(Scorer *scorer)
{
    if (!scorer)
        return;
    for (size_t p = 0; p < scorer->pair_count; p++)
        g_free(scorer->pairs[p].scorer);
    g_free(scorer->past);
    g_free(scorer->slots);
    g_free(scorer->linked);
    g_free(scorer->sums);
    g_free(scorer->guides);
    g_free(scorer);
}

/* Scores */

double scorer_link_part(const Scorer *scorer, const float *sums)
{
    const Ranker *ranker = scorer->ranker;
    double part = 0;
    for (size_t f = 0; sums && f < ranker->link_feature_count; f++)
        if (sums[f] != 0 && ranker->blend.weights[f] > 0)
            part += (double)ranker->blend.weights[f] * scorer_squash(scorer, f, sums[f]);
    return part;
}

double scorer_score_parts(const Scorer *scorer, uint32_t item, double parts[MOST_FEATURES])
{
    double score =
        scorer->ranker->priors[item] + scorer_link_part(scorer, scorer_sums(scorer, item));
    memset(parts, 0, scorer->ranker->signal_count * sizeof *parts);
    for (const PairSignal *pair = scorer->pairs; pair < scorer->pairs + scorer->pair_count; pair++)
        score += parts[pair->signal] = pair->weight * pair->scorer->score(pair->scorer, item);
    return score;
}

double scorer_score(const Scorer *scorer, uint32_t item)
{
    double parts[MOST_FEATURES];
    return scorer_score_parts(scorer, item, parts);
}
