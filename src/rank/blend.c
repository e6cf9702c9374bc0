/* A choice is set against every item that could have been chosen. Those that the usual weights put
 * first hold most of the probability, so all of them are taken, and a sample stands for the rest.
 */
#include "rank/blend.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "rank/item_set.h"
#include "rank/logit.h"
#include "rank/scorer.h"

enum { MEASURED_PEOPLE = 300, MOST_CHOSEN = 20, LEADING = 100, SAMPLED = 100 };

/* A spread is this much of the root mean square of the sums that are not 0. */
static const double SPREAD = 0.5;

typedef float Features[MOST_FEATURES];

static Features *item_features(const Ranker *ranker, fire_error **err)
{
    Features *features = try_new(Features, ranker->items.count, err);
    if (features)
        ranker_item_features(ranker, 0, ranker->items.count, features);
    return features;
}

/* Scales */

static bool measure_means(const Ranker *ranker, const Choices *known, Blend *blend,
                          fire_error **err)
{
    g_autofree Features *features = item_features(ranker, err);
    g_autofree uint32_t *times = try_new(uint32_t, ranker->items.count, err);
    if (!features || !times)
        return false;
    for (size_t c = 0; c < choices_count(known); c++)
        times[known->rows[c].item]++;
    for (size_t f = ranker->link_feature_count; f < ranker->feature_count; f++) {
        double sum = 0;
        for (size_t i = 0; !ranker_feature(ranker, f)->absolute && i < ranker->items.count; i++)
            sum += (double)times[i] * features[i][f];
        blend->means[f] = (float)(sum / (double)MAX(choices_count(known), 1));
    }
    return true;
}

static bool measure_spreads(const Ranker *ranker, const Choices *known, Blend *blend,
                            fire_error **err)
{
    g_autoptr(GArray) people = choices_sample_people(known, MEASURED_PEOPLE);
    double squares[MOST_LINK_FEATURES] = {0}, counts[MOST_LINK_FEATURES] = {0};
    size_t width = ranker->link_feature_count;
    for (size_t p = 0; p < people->len; p++) {
        History history = choices_of(known, g_array_index(people, uint32_t, p));
        g_autoptr(Scorer) scorer = scorer_new(ranker, (Person){history}, err);
        if (!scorer)
            return false;
        for (size_t s = 0; s < scorer->linked_count * width; s++) {
            squares[s % width] += (double)scorer->sums[s] * scorer->sums[s];
            counts[s % width] += scorer->sums[s] != 0;
        }
    }
    for (size_t f = 0; f < width; f++)
        if (counts[f] > 0)
            blend->spreads[f] = (float)(SPREAD * sqrt(squares[f] / counts[f]));
    return true;
}

bool blend_measure(const Ranker *ranker, const Choices *known, Blend *blend, fire_error **err)
{
    *blend = (Blend){0};
    for (size_t f = 0; f < ranker->feature_count; f++) {
        blend->weights[f] = ranker_feature(ranker, f)->usual;
        blend->spreads[f] = f < ranker->link_feature_count ? 0.1f : 1;
    }
    return measure_means(ranker, known, blend, err) && measure_spreads(ranker, known, blend, err);
}

/* Evidence */

struct BlendEvidence {
    GArray *sets;
    size_t width;
};

static void clear_set(void *set)
{
    g_free(((ChoiceSet *)set)->alternatives);
}

BlendEvidence *blend_evidence_new(void)
{
    BlendEvidence *evidence = g_new0(BlendEvidence, 1);
    evidence->sets = g_array_new(false, true, sizeof(ChoiceSet));
    g_array_set_clear_func(evidence->sets, clear_set);
    return evidence;
}

void blend_evidence_free(BlendEvidence *evidence)
{
    if (!evidence)
        return;
    g_array_unref(evidence->sets);
    g_free(evidence);
}

size_t blend_evidence_people(const BlendEvidence *evidence)
{
    return evidence->sets->len;
}

typedef struct {
    const Ranker *ranker;
    const Choices *known, *held;
    const uint32_t *people;
    Features *of_item;
    ChoiceSet *sets;
} SetMaker;

static void add_alternative(ChoiceSet *set, const SetMaker *maker, const Scorer *scorer,
                            uint32_t item, float stands_for)
{
    Alternative *alternative = &set->alternatives[set->count++];
    memcpy(alternative->features, maker->of_item[item], sizeof(Features));
    alternative->stands_for = stands_for;
    const float *sums = scorer_sums(scorer, item);
    for (size_t f = 0; sums && f < maker->ranker->link_feature_count; f++)
        alternative->features[f] = scorer_squash(scorer, f, sums[f]);
}

static void add_others(ChoiceSet *set, const SetMaker *maker, const Scorer *scorer, ItemSet *taken,
                       Random random)
{
    ScoredItem leading[LEADING];
    TopItems best = {leading, LEADING};
    scorer_best(scorer, item_set_lacks, taken, &best);
    for (size_t b = 0; b < best.count; b++) {
        add_alternative(set, maker, scorer, leading[b].item, 1);
        item_set_add(taken, leading[b].item);
    }

    /* One from each stretch of the order by prior. */
    double stretch = (double)maker->ranker->order_count / SAMPLED;
    for (size_t s = 0; s < SAMPLED; s++) {
        uint32_t item =
            maker->ranker->order[(size_t)(((double)s + random_uniform(&random)) * stretch)];
        if (item_set_lacks(taken, item))
            add_alternative(set, maker, scorer, item, (float)stretch);
    }
}

/* A set stays empty if there is no memory for it. */
static void make_set(void *context, size_t place, size_t end G_GNUC_UNUSED,
                     int worker G_GNUC_UNUSED)
{
    const SetMaker *maker = context;
    uint32_t person = maker->people[place];
    History past = choices_of(maker->known, person), held = choices_of(maker->held, person);
    g_autoptr(Scorer) scorer = scorer_new(maker->ranker, (Person){past}, NULL);
    if (!scorer)
        return;

    ChoiceSet *set = &maker->sets[place];
    set->chosen = MIN(held.count, MOST_CHOSEN);
    set->alternatives = g_new(Alternative, set->chosen + LEADING + SAMPLED);
    g_autoptr(ItemSet) taken = item_set_of(past);
    for (size_t c = 0; c < set->chosen; c++) {
        uint32_t item = held.rows[c * held.count / set->chosen].item;
        add_alternative(set, maker, scorer, item, 1);
        item_set_add(taken, item);
    }
    add_others(set, maker, scorer, taken, (Random){person});
}

bool blend_evidence_add(BlendEvidence *evidence, const Ranker *ranker, HeldChoices choices,
                        int threads, fire_error **err)
{
    const GArray *people = choices.people;
    g_autofree Features *of_item = item_features(ranker, err);
    if (!of_item || !people->len)
        return of_item != NULL;
    size_t first = evidence->sets->len;
    g_array_set_size(evidence->sets, first + people->len);
    evidence->width = ranker->feature_count;

    SetMaker maker = {ranker,       choices.known,
                      choices.held, (const uint32_t *)people->data,
                      of_item,      &g_array_index(evidence->sets, ChoiceSet, first)};
    parallel_for(threads, people->len, 1, make_set, &maker);
    for (size_t p = 0; p < people->len; p++) {
        maker.sets[p].weight = choices.weight;
        if (!maker.sets[p].count)
            return fail(err, FIRE_NO_MEMORY, "no memory to weigh the ranking's signals");
    }
    return true;
}

void blend_fit(const BlendEvidence *evidence, const Ranker *ranker, int threads, Blend *blend)
{
    float usual[MOST_FEATURES], least[MOST_FEATURES];
    for (size_t f = 0; f < evidence->width; f++) {
        usual[f] = ranker_feature(ranker, f)->usual;
        least[f] = ranker_feature(ranker, f)->least;
    }
    LogitProblem problem = {(const ChoiceSet *)evidence->sets->data, evidence->sets->len,
                            evidence->width, usual, least};
    logit_fit(&problem, threads, blend->weights);
}
