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

/* Whether an item of this merit could have such a score, were it well known. */
static inline bool may_score(double merit, double score)
{
    return merit + (merit >= 0 ? LEAD : 0) >= score;
}

/* Gives items with the most that each could score. `assured` gets the least. */
static GArray *find_contenders(const RankedItems *items, MeritEstimate estimate, ItemTest *test,
                               const void *context, TopItems *assured)
{
    const ItemRatings *ratings = &items->ratings;
    GArray *contenders = g_array_new(false, false, sizeof(ScoredItem));
    double least = top_items_threshold(assured);
    for (uint32_t item = 0; item < items->count; item++) {
        double most = ratings->stars[item] + estimate.margin;
        if (!may_score(most + estimate.per_length * ratings->lengths[item], least))
            continue;
        most += item_ratings_product(ratings, item, estimate.worth);
        if (!may_score(most, least) || !items->ids[item])
            continue;
        const Profile *profile = items->profiles[item];
        ScoredItem contender = {with_lead(most, profile, 0), item};
        if (contender.score < least || !test(context, item))
            continue;
        g_array_append_val(contenders, contender);
        top_items_offer(assured, item, with_lead(most - 2 * estimate.margin, profile, 0));
        least = top_items_threshold(assured);
    }
    return contenders;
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
    g_free(estimate.worth);

    GArray *shortlist = g_array_new(false, false, sizeof(uint32_t));
    for (size_t c = 0; c < contenders->len; c++) {
        const ScoredItem *contender = &g_array_index(contenders, ScoredItem, c);
        if (contender->score >= top_items_threshold(&assured))
            g_array_append_val(shortlist, contender->item);
    }
    g_array_sort_with_data(shortlist, by_id, ranker->items.ids);
    return shortlist;
}
