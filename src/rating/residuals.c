/* Alternating least squares for rating = mean + user bias + item bias (Koren, 2010). */
#include "rating/residuals.h"

#include "base/memory.h"

enum { SWEEPS = 10 };

typedef struct {
    double bias, sum, reviews;
} Estimate;

static double left_for(Owner owner, const Review *review, double mean,
                       Estimate *const estimates[OWNERS])
{
    Owner other = owner == OWNER_USER ? OWNER_ITEM : OWNER_USER;
    uint32_t number = review_owner(review, other);
    return review->rating - mean - (number == NO_STRING ? 0 : estimates[other][number].bias);
}

static void sweep(Owner owner, const Reviews *reviews, double mean,
                  Estimate *const estimates[OWNERS])
{
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        uint32_t number = review_owner(review, owner);
        if (review->part != PART_TRAIN || number == NO_STRING)
            continue;
        estimates[owner][number].sum += left_for(owner, review, mean, estimates);
        estimates[owner][number].reviews++;
    }
    for (size_t o = 0; o < string_table_count(owner_names(reviews, owner)); o++) {
        Estimate *estimate = &estimates[owner][o];
        *estimate = (Estimate){estimate->sum / (estimate->reviews + USUAL_SHRINKAGE)};
    }
}

bool residuals_fit(const Corpus *corpus, double mean, fire_error **err)
{
    const Reviews *reviews = corpus->reviews;
    g_autofree Estimate *users = try_new(Estimate, string_table_count(reviews->users), err);
    g_autofree Estimate *items = try_new(Estimate, string_table_count(reviews->items), err);
    if (!users || !items)
        return false;

    Estimate *const estimates[OWNERS] = {[OWNER_USER] = users, [OWNER_ITEM] = items};
    for (int s = 0; s < SWEEPS; s++) {
        sweep(OWNER_ITEM, reviews, mean, estimates);
        sweep(OWNER_USER, reviews, mean, estimates);
    }
    for (size_t r = 0; r < reviews->count; r++)
        corpus->residuals[r] =
            (Residual){(float)left_for(OWNER_USER, &reviews->rows[r], mean, estimates),
                       (float)left_for(OWNER_ITEM, &reviews->rows[r], mean, estimates)};
    return true;
}
