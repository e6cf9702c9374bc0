#include "rank/item_ratings.h"

#include "base/memory.h"

#include <math.h>

bool item_ratings_init(ItemRatings *ratings, const Model *model, size_t count,
                       const ItemRatings *from, fire_error **err)
{
    size_t aspects = model_has_interests(model) ? model_aspects(model) : 0;
    size_t width = (aspects + TONE_LANES - 1) / TONE_LANES * TONE_LANES;
    *ratings = (ItemRatings){try_new(double, count, err), try_new(float, (count * width), err),
                             width, from ? from->longest : 0};
    if (!ratings->stars || !ratings->tones)
        return false;
    if (from) {
        memcpy(ratings->stars, from->stars, count * sizeof *from->stars);
        memcpy(ratings->tones, from->tones, count * width * sizeof *from->tones);
    }
    return true;
}

void item_ratings_clear(ItemRatings *ratings)
{
    g_free(ratings->stars);
    g_free(ratings->tones);
}

static void set_tones(ItemRatings *ratings, const Model *model, size_t item, const Profile *profile)
{
    float *tones =
        memset(ratings->tones + item * ratings->width, 0, ratings->width * sizeof *tones);
    for (size_t t = 0; ratings->width && profile && t < profile->count; t++) {
        size_t aspect = profile->totals[t].aspect;
        tones[aspect] = (float)model_tone(model, profile, aspect);
    }
    ratings->longest = fmax(ratings->longest, sqrtf(item_ratings_product(ratings, item, tones)));
}

void item_ratings_set(ItemRatings *ratings, const Model *model, const Profile *const *profiles,
                      size_t first, size_t count)
{
    /* The last pair has an unknown item, which scores as the average one does. */
    g_autofree Pair *pairs = g_new0(Pair, count + 1);
    g_autofree Prediction *predictions = g_new(Prediction, count + 1);
    for (size_t i = 0; i < count; i++)
        pairs[i].item = profiles[first + i];
    model_predict(model, pairs, count + 1, predictions);
    for (size_t i = 0; i < count; i++) {
        ratings->stars[first + i] = predictions[i].stars - predictions[count].stars;
        set_tones(ratings, model, first + i, pairs[i].item);
    }
}
