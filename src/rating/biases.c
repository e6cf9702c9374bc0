/* Alternating least squares (Koren, 2010). */
#include "rating/biases.h"

#include "base/memory.h"

enum { RESIDUAL_SWEEPS = 10 };

static double left_for(const Biases *biases, Owner owner, const Review *review)
{
    Owner other = owner == OWNER_USER ? OWNER_ITEM : OWNER_USER;
    return review->rating - biases->mean - biases_get(biases, other, review_owner(review, other));
}

static bool sweep(Biases *biases, const Reviews *reviews, Owner owner, double shrinkage,
                  fire_error **err)
{
    size_t owners = string_table_count(owner_names(reviews, owner));
    g_autofree double *counts = try_new(double, owners, err);
    if (!counts)
        return false;
    double *sums = memset(biases->of[owner], 0, owners * sizeof *sums);
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        uint32_t number = review_owner(review, owner);
        if (review->part != PART_TRAIN || number == NO_STRING)
            continue;
        sums[number] += left_for(biases, owner, review);
        counts[number]++;
    }
    for (size_t o = 0; o < owners; o++)
        sums[o] /= counts[o] + shrinkage;
    return true;
}

bool biases_fit(Biases *biases, const Reviews *reviews, const double shrinkage[OWNERS], int sweeps,
                fire_error **err)
{
    biases_clear(biases);
    for (Owner owner = 0; owner < OWNERS; owner++)
        biases->of[owner] = try_new(double, string_table_count(owner_names(reviews, owner)), err);
    bool ok = biases->of[OWNER_USER] && biases->of[OWNER_ITEM];
    for (int s = 0; ok && s < sweeps; s++)
        ok = sweep(biases, reviews, OWNER_ITEM, shrinkage[OWNER_ITEM], err) &&
             sweep(biases, reviews, OWNER_USER, shrinkage[OWNER_USER], err);
    return ok;
}

void biases_clear(Biases *biases)
{
    for (Owner owner = 0; owner < OWNERS; owner++)
        g_clear_pointer(&biases->of[owner], g_free);
}

bool residuals_fit(const Corpus *corpus, double mean, fire_error **err)
{
    const Reviews *reviews = corpus->reviews;
    g_auto(Biases) biases = {mean};
    if (!biases_fit(&biases, reviews, (double[]){USUAL_SHRINKAGE, USUAL_SHRINKAGE}, RESIDUAL_SWEEPS,
                    err))
        return false;
    for (size_t r = 0; r < reviews->count; r++)
        corpus->residuals[r] = (Residual){(float)left_for(&biases, OWNER_USER, &reviews->rows[r]),
                                          (float)left_for(&biases, OWNER_ITEM, &reviews->rows[r])};
    return true;
}
