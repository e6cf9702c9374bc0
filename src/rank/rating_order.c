#include "rank/rating_order.h"

/* An item with fewer reviews is a gamble, whatever its score. */
enum { WELL_KNOWN_FROM = 3 };

/* More stars than any merit has: it puts the well-known items that beat the average first. */
enum { LEAD = 1024 };

enum { ITEMS_AT_ONCE = 256 };

/* Stars for each unit of tone. Someone who asks for quiet expects it to count, even where the
 * ratings do not show that it does. */
static const double LEAST_PULL = 0.5;

bool rank_favours_needs(const Model *model)
{
    return model_capabilities(model)->has_tones && model_stated_worth(model) < LEAST_PULL;
}

static double pull_of_needs(const Model *model, const Pair *pair)
{
    double tone = 0;
    for (size_t i = 0; i < pair->assumption_count; i++)
        if (pair->assumptions[i].kind == ASSUME_STATED)
            tone += model_tone(model, pair->item, pair->assumptions[i].aspect);
    return tone * MAX(0, LEAST_PULL - model_stated_worth(model));
}

static double with_lead(double merit, const Profile *item, double average)
{
    return merit + (merit >= average && item && item->reviews >= WELL_KNOWN_FROM ? LEAD : 0);
}

void rank_by_rating(const Model *model, const Pair *pair, const Profile *const *items, size_t count,
                    ItemTest *test, const void *context, TopItems *best)
{
    Pair pairs[ITEMS_AT_ONCE] = {{pair->user, NULL, pair->assumptions, pair->assumption_count}};
    Prediction predictions[ITEMS_AT_ONCE], of_average;
    model_predict(model, pairs, 1, &of_average); /* An unknown item scores as the average one. */

    for (size_t first = 0; first < count; first += ITEMS_AT_ONCE) {
        size_t batch = MIN(count - first, ITEMS_AT_ONCE);
        for (size_t i = 0; i < batch; i++)
            pairs[i] =
                (Pair){pair->user, items[first + i], pair->assumptions, pair->assumption_count};
        model_predict(model, pairs, batch, predictions);
        for (size_t i = 0; i < batch; i++) {
            double merit = predictions[i].stars + pull_of_needs(model, &pairs[i]);
            double score = with_lead(merit, pairs[i].item, of_average.stars);
            if (score >= top_items_threshold(best) && test(context, first + i))
                top_items_offer(best, first + i, score);
        }
    }
    top_items_sort(best);
}

/* The shortlist */

/* The rating signal holds the trees' personal part within the most that the fit saw. This order
 * follows the prediction itself, so it allows for more, and for rounding. */
static const double MARGIN_FACTOR = 2, SLACK = 1e-4;

bool rating_is_bounded(const Model *model, const Pair *pair)
{
    for (size_t i = 0; i < pair->assumption_count; i++)
        if (pair->assumptions[i].kind != ASSUME_STATED)
            return false;
    return model_capabilities(model)->has_tones && model_has_ratings(model);
}

/* An item's merit, less an average item's, is within `margin` of its stars for anyone plus the
 * product of its tones with `worth`. */
typedef struct {
    float *worth;
    double per_length, margin;
} MeritEstimate;

static MeritEstimate merit_estimate(const Ranker *ranker, const Pair *pair)
{
    const Model *model = ranker->items.model;
    size_t width = ranker->items.ratings.width;
    MeritEstimate estimate = {g_new0(float, width), .margin = SLACK};
    if (model_has_interests(model) && pair->user) {
        model_interest_worth(model, pair->user, estimate.worth);
        estimate.margin += MARGIN_FACTOR * *(const double *)ranker_state(ranker, &rating_signal);
    }
    for (size_t i = 0; i < pair->assumption_count; i++)
        estimate.worth[pair->assumptions[i].aspect] +=
            (float)MAX(model_stated_worth(model), LEAST_PULL);
    for (size_t a = 0; a < width; a++)
        estimate.per_length = hypot(estimate.per_length, estimate.worth[a]);
    return estimate;
}

/* The merit below which not even a well-known item has this score. */
static double merit_needed(double score)
{
    return score >= LEAD ? score - LEAD : MIN(score, 0);
}

static inline double most_merit(const ItemRatings *ratings, MeritEstimate estimate, uint32_t item)
{
    return ratings->stars[item] + estimate.margin +
           item_ratings_product(ratings, item, estimate.worth);
}

/* Gives items, untested, with the most merit that each could have. `assured` gets those that pass
 * the test, with the least that each could score. The first bound is Cauchy and Schwarz's. */
static GArray *find_contenders(const RankedItems *items, MeritEstimate estimate, ItemTest *test,
                               const void *context, TopItems *assured)
{
    const ItemRatings ratings = items->ratings;
    GArray *contenders = g_array_new(false, false, sizeof(ScoredItem));
    double needed = merit_needed(top_items_threshold(assured));
    for (uint32_t item = 0; item < items->count; item++) {
        if (ratings.stars[item] + estimate.margin + estimate.per_length * ratings.lengths[item] <
            needed)
            continue;
        double most = most_merit(&ratings, estimate, item), least = most - 2 * estimate.margin;
        if (most < needed || !items->ids[item] || (least >= needed && !test(context, item)))
            continue;
        if (least >= needed) {
            top_items_offer(assured, item, with_lead(least, items->profiles[item], 0));
            needed = merit_needed(top_items_threshold(assured));
        }
        g_array_append_vals(contenders, &(ScoredItem){most, item}, 1);
    }
    return contenders;
}

/* The lowest true score of the assured items, which no item of the list is below. Each is held to
 * its bound, so that all of them are sure to stay on the shortlist. */
static double least_score(const RankedItems *items, const Pair *pair, MeritEstimate estimate,
                          const TopItems *assured)
{
    if (assured->count < assured->most)
        return -INFINITY;
    Pair own = {pair->user, NULL, pair->assumptions, pair->assumption_count};
    Prediction average, prediction;
    model_predict(items->model, &own, 1, &average);
    double least = INFINITY;
    for (const ScoredItem *row = assured->rows; row < assured->rows + assured->count; row++) {
        own.item = items->profiles[row->item];
        model_predict(items->model, &own, 1, &prediction);
        double merit = fmin(prediction.stars + pull_of_needs(items->model, &own) - average.stars,
                            most_merit(&items->ratings, estimate, row->item));
        least = fmin(least, with_lead(merit - SLACK, own.item, 0));
    }
    return least;
}

static int by_id(const void *a, const void *b, void *ids)
{
    return strcmp(((const char **)ids)[*(const uint32_t *)a],
                  ((const char **)ids)[*(const uint32_t *)b]);
}

GArray *rating_shortlist(const Ranker *ranker, const Pair *pair, size_t wanted, ItemTest *test,
                         const void *context)
{
    MeritEstimate estimate = merit_estimate(ranker, pair);
    g_autofree ScoredItem *rows = g_new(ScoredItem, wanted);
    TopItems assured = {rows, wanted};
    g_autoptr(GArray) contenders =
        find_contenders(&ranker->items, estimate, test, context, &assured);
    double least = least_score(&ranker->items, pair, estimate, &assured);
    g_free(estimate.worth);

    double needed = merit_needed(least);
    GArray *shortlist = g_array_new(false, false, sizeof(uint32_t));
    for (size_t c = 0; c < contenders->len; c++) {
        ScoredItem most = g_array_index(contenders, ScoredItem, c);
        if (most.score >= needed &&
            with_lead(most.score, ranker->items.profiles[most.item], 0) >= least &&
            test(context, most.item))
            g_array_append_val(shortlist, most.item);
    }
    g_array_sort_with_data(shortlist, by_id, ranker->items.ids);
    return shortlist;
}
