/* The score is a sum over signals, so each signal's part is its Shapley value. A squashed sum is
 * shared among the past items in proportion to their links, which is their Aumann-Shapley value. */
#include "rank/score_terms.h"

enum { PAST_ITEMS_NAMED = 3 }; /* For each signal. */

typedef struct {
    const Scorer *scorer;
    const LoadedSignal *signal;
    ScorePart part; /* All but what differs between a signal's parts. */
    ChoiceScore *score;
} TermWriter;

static bool add_part(const TermWriter *writer, const ScorePart *part, fire_error **err)
{
    const LoadedSignal *loaded = writer->signal;
    if (fabs(part->term.contribution) < LEAST_TERM)
        return true;
    if (loaded->signal->terms)
        return loaded->signal->terms(loaded->state, part, writer->score, err);
    choice_score_add(writer->score, part->term);
    return true;
}

/* What a unit of each feature's sum is worth, on average from 0 to the whole. */
static void find_slopes(const TermWriter *writer, const float *sums, double *slopes)
{
    const Blend *blend = &writer->scorer->ranker->blend;
    for (size_t own = 0, f = writer->signal->first; own < writer->signal->count; own++, f++)
        slopes[own] = (double)blend->weights[f] *
                      (sums[f] != 0 ? scorer_squash(writer->scorer, f, sums[f]) / sums[f]
                                    : 1 / blend->spreads[f]);
}

static double share_of(const TermWriter *writer, const PastItem *past, const Cell *link,
                       const double *slopes)
{
    const Feature *features = writer->signal->signal->features;
    double share = 0;
    for (size_t f = 0; f < writer->signal->count; f++)
        share += slopes[f] * past->weights[features[f].recent] * link[features[f].value].value;
    return share;
}

static bool add_past_items(const TermWriter *writer, fire_error **err)
{
    const Scorer *scorer = writer->scorer;
    const float *sums = scorer_sums(scorer, writer->part.item);
    if (!sums)
        return true;
    double slopes[SIGNAL_FEATURES];
    find_slopes(writer, sums, slopes);

    const Cell *links[MOST_PAST_ITEMS];
    scorer_links_to(scorer, writer->signal, writer->part.item, links);

    ScoredItem shares[PAST_ITEMS_NAMED];
    TopItems largest = {shares, PAST_ITEMS_NAMED};
    for (size_t p = 0; p < scorer->past_count; p++)
        if (links[p])
            top_items_offer(&largest, p, share_of(writer, &scorer->past[p], links[p], slopes));
    top_items_sort(&largest);

    for (size_t s = 0; s < largest.count && shares[s].score > 0; s++) {
        const PastItem *past = &scorer->past[shares[s].item];
        ScorePart part = writer->part;
        part.past = past->choice->item;
        part.link = links[shares[s].item];
        part.term.contribution = shares[s].score;
        part.term.item = part.items->ids[part.past];
        part.term.item_name = part.items->names[part.past];
        part.term.action = past->choice->action;
        if (!add_part(writer, &part, err))
            return false;
    }
    return true;
}

static const Traits *no_traits(void *source G_GNUC_UNUSED, const char *item G_GNUC_UNUSED,
                               fire_error **err G_GNUC_UNUSED)
{
    static const Traits none;
    return &none;
}

static const ItemText *no_text(void *source G_GNUC_UNUSED, const char *item G_GNUC_UNUSED,
                               fire_error **err G_GNUC_UNUSED)
{
    static GArray no_phrases;
    static const ItemText none = {"", &no_phrases};
    return &none;
}

const TermSource wordless_source = {no_traits, no_text};

ChoiceScore *score_terms(const Scorer *scorer, uint32_t item, const TermSource *source,
                         fire_error **err)
{
    if (item == NO_ITEM)
        return choice_score_new(0);
    const Ranker *ranker = scorer->ranker;
    double of_pair[MOST_FEATURES];
    g_autoptr(ChoiceScore) score = choice_score_new(scorer_score_parts(scorer, item, of_pair));
    float features[1][MOST_FEATURES];
    ranker_item_features(ranker, item, 1, features);

    for (size_t s = 0; s < ranker->signal_count; s++) {
        const LoadedSignal *signal = &ranker->signals[s];
        double own = ranker_signal_prior(ranker, signal, features[0]) + of_pair[s];
        ScorePart part = {{signal->signal->kind, own},
                          item,
                          .weight = ranker->blend.weights[signal->first],
                          .items = &ranker->items,
                          .person = &scorer->person,
                          .source = source};
        TermWriter writer = {scorer, signal, part, score};
        if (!(signal->signal->links ? add_past_items(&writer, err) : add_part(&writer, &part, err)))
            return NULL;
    }
    return g_steal_pointer(&score);
}
