#include "rank/rating_order.h"

#include "base/memory.h"

/* An item with fewer reviews is a gamble, whatever its score. */
enum { WELL_KNOWN_FROM = 3 };

/* Stars for each unit of tone. Someone who asks for quiet expects it to count, even where the
 * ratings do not show that it does. */
static const double LEAST_PULL = 0.5;

typedef struct {
    bool leads;
    double merit;
    uint32_t position;
} Entry;

static int best_first(const void *a, const void *b)
{
    const Entry *first = a;
    const Entry *second = b;
    if (first->leads != second->leads)
        return first->leads ? -1 : 1;
    if (first->merit != second->merit)
        return first->merit > second->merit ? -1 : 1;
    return first->position < second->position ? -1 : 1;
}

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

bool rank_items(const Model *model, const Pair *pair, const Profile *const *items, size_t count,
                size_t wanted, uint32_t *best, fire_error **err)
{
    g_autofree Pair *pairs = try_new(Pair, count + 1, err);
    g_autofree Prediction *predictions = try_new(Prediction, count + 1, err);
    g_autofree Entry *entries = try_new(Entry, count, err);
    if (!pairs || !predictions || !entries)
        return false;

    /* The last pair has an unknown item, which scores as the average one does. */
    for (size_t i = 0; i <= count; i++) {
        pairs[i] = *pair;
        pairs[i].item = i < count ? items[i] : NULL;
    }
    model_predict(model, pairs, count + 1, predictions);

    for (size_t i = 0; i < count; i++) {
        double merit = predictions[i].stars + pull_of_needs(model, &pairs[i]);
        bool well_known = items[i] && items[i]->reviews >= WELL_KNOWN_FROM;
        entries[i] = (Entry){well_known && merit >= predictions[count].stars, merit, (uint32_t)i};
    }
    qsort(entries, count, sizeof *entries, best_first);
    for (size_t i = 0; i < wanted; i++)
        best[i] = entries[i].position;
    return true;
}
