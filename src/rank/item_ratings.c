#include "rank/item_ratings.h"

#include "base/memory.h"

#include <math.h>

static size_t block_size(const ItemRatings *ratings)
{
    return sizeof(ToneBlock) + ITEMS_IN_A_BLOCK * ratings->width * sizeof(float);
}

static void release_block(ToneBlock *block)
{
    if (!--block->holders)
        g_free(block);
}

bool item_ratings_init(ItemRatings *ratings, const Model *model, size_t count,
                       const ItemRatings *from, fire_error **err)
{
    size_t aspects = model_capabilities(model)->has_tones ? model_aspects(model) : 0;
    *ratings = (ItemRatings){try_new(double, count, err), try_new(float, count, err),
                             .width = (aspects + TONE_LANES - 1) / TONE_LANES * TONE_LANES,
                             .blocks = try_new(ToneBlock *, count / ITEMS_IN_A_BLOCK + 1, err)};
    if (!ratings->stars || !ratings->lengths || !ratings->blocks)
        return false;
    for (size_t b = 0; b <= count / ITEMS_IN_A_BLOCK; ratings->block_count = ++b) {
        ratings->blocks[b] = from ? from->blocks[b] : memory_new(1, block_size(ratings), err);
        if (!ratings->blocks[b])
            return false;
        ratings->blocks[b]->holders++;
    }
    if (from) {
        memcpy(ratings->stars, from->stars, count * sizeof *from->stars);
        memcpy(ratings->lengths, from->lengths, count * sizeof *from->lengths);
        ratings->longest = from->longest;
    }
    return true;
}

void item_ratings_clear(ItemRatings *ratings)
{
    for (size_t b = 0; b < ratings->block_count; b++)
        release_block(ratings->blocks[b]);
    g_free(ratings->blocks);
    g_free(ratings->stars);
    g_free(ratings->lengths);
}

static void unshare_block(const ItemRatings *ratings, ToneBlock **block)
{
    if ((*block)->holders == 1)
        return;
    ToneBlock *own = g_malloc(block_size(ratings));
    own->holders = 1;
    memcpy(own->tones, (*block)->tones, block_size(ratings) - sizeof *own);
    release_block(*block);
    *block = own;
}

static void set_tones(ItemRatings *ratings, const Model *model, size_t item, const Profile *profile)
{
    unshare_block(ratings, &ratings->blocks[item / ITEMS_IN_A_BLOCK]);
    float *tones = memset(item_ratings_tones(ratings, item), 0, ratings->width * sizeof *tones);
    for (size_t t = 0; ratings->width && profile && t < profile->count; t++) {
        size_t aspect = profile->totals[t].aspect;
        tones[aspect] = (float)model_tone(model, profile, aspect);
    }
    ratings->lengths[item] = sqrtf(item_ratings_product(ratings, item, tones));
    ratings->longest = fmaxf(ratings->longest, ratings->lengths[item]);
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
