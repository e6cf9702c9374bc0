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
            bool well_known = pairs[i].item && pairs[i].item->reviews >= WELL_KNOWN_FROM;
            double score = merit + (well_known && merit >= of_average.stars ? LEAD : 0);
            if (score >= top_items_threshold(best) && test(context, first + i))
                top_items_offer(best, first + i, score);
        }
    }
    top_items_sort(best);
}
