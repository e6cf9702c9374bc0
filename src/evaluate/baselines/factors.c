/* rating = mean + user's bias + item's bias + user's factors . item's factors (Koren, Bell and
 * Volinsky, 2009). The biases are fitted first, by alternating ridge regression, and the factors on
 * what is left, by stochastic gradient descent. A pass is linear in the rows. */
#include "evaluate/baselines/factors.h"

#include "base/memory.h"
#include "base/random.h"
#include "rating/biases.h"

#include <math.h>

enum { RANK = 16, BIAS_PASSES = 8, MOST_EPOCHS = 80, PATIENCE = 10 };

static const double bias_penalties[] = {1, 3, 8, 20, 60};
static const float factor_penalties[] = {0.04F, 0.1F}, LEARNING_RATE = 0.015F;

typedef struct {
    float of[RANK];
} FactorRow;

struct Factors {
    Biases biases;
    size_t users;
    FactorRow *vectors; /* The users', then the items'. */
};

void factors_free(Factors *factors)
{
    if (!factors)
        return;
    biases_clear(&factors->biases);
    g_free(factors->vectors);
    g_free(factors);
}

double factors_rate_by_biases(const Factors *factors, uint32_t user, uint32_t item)
{
    const Biases *biases = &factors->biases;
    return biases->mean + biases_get(biases, OWNER_USER, user) +
           biases_get(biases, OWNER_ITEM, item);
}

static FactorRow *item_factors(const Factors *factors, uint32_t item)
{
    return &factors->vectors[factors->users + item];
}

double factors_rate(const Factors *factors, uint32_t user, uint32_t item)
{
    float affinity = 0;
    for (int k = 0; user != NO_STRING && k < RANK; k++)
        affinity += factors->vectors[user].of[k] * item_factors(factors, item)->of[k];
    return factors_rate_by_biases(factors, user, item) + affinity;
}

static double validation_error(const Factors *factors, Rater *rate, const Reviews *reviews)
{
    double squares = 0;
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++)
        if (review->part == PART_VALIDATION)
            squares += pow(review->rating - rate(factors, review->user, review->item), 2);
    return squares;
}

/* Biases */

/* The penalties for users and items are the two digits of `choice`. */
static bool fit_biases(Factors *factors, const Reviews *reviews, size_t choice, fire_error **err)
{
    size_t base = G_N_ELEMENTS(bias_penalties);
    double penalties[OWNERS] = {bias_penalties[choice / base], bias_penalties[choice % base]};
    return biases_fit(&factors->biases, reviews, penalties, BIAS_PASSES, err);
}

static bool choose_biases(Factors *factors, const Reviews *reviews, fire_error **err)
{
    size_t best = 0, choices = G_N_ELEMENTS(bias_penalties) * G_N_ELEMENTS(bias_penalties);
    double least = INFINITY;
    for (size_t choice = 0; choice < choices; choice++) {
        if (!fit_biases(factors, reviews, choice, err))
            return false;
        double error = validation_error(factors, factors_rate_by_biases, reviews);
        if (error < least) {
            least = error;
            best = choice;
        }
    }
    return fit_biases(factors, reviews, best, err);
}

/* Factors */

typedef struct {
    Factors *factors;
    const Reviews *reviews;
    uint32_t *rows; /* The training rows that have a user. */
    size_t count, vectors;
    Random random;
    FactorRow *best;
    double least;
} Descent;

static void run_epoch(Descent *descent, float penalty)
{
    Factors *factors = descent->factors;
    random_shuffle(&descent->random, descent->rows, descent->count);
    for (size_t r = 0; r < descent->count; r++) {
        const Review *review = &descent->reviews->rows[descent->rows[r]];
        float error = review->rating - (float)factors_rate(factors, review->user, review->item);
        FactorRow user = factors->vectors[review->user],
                  item = *item_factors(factors, review->item);
        for (int k = 0; k < RANK; k++) {
            factors->vectors[review->user].of[k] +=
                LEARNING_RATE * (error * item.of[k] - penalty * user.of[k]);
            item_factors(factors, review->item)->of[k] +=
                LEARNING_RATE * (error * user.of[k] - penalty * item.of[k]);
        }
    }
}

static void descend(Descent *descent, float penalty)
{
    Factors *factors = descent->factors;
    for (size_t t = 0; t < descent->vectors; t++)
        for (int k = 0; k < RANK; k++)
            factors->vectors[t].of[k] = (float)(0.03 * random_normal(&descent->random));

    double least = INFINITY;
    for (int epoch = 0, stale = 0; epoch < MOST_EPOCHS && stale < PATIENCE; epoch++) {
        run_epoch(descent, penalty);
        double error = validation_error(factors, factors_rate, descent->reviews);
        stale = error < least ? 0 : stale + 1;
        least = fmin(least, error);
        if (error < descent->least) {
            descent->least = error;
            memcpy(descent->best, factors->vectors, descent->vectors * sizeof(FactorRow));
        }
    }
}

/* The factors stay zero unless they beat the biases on validation. */
static bool choose_factors(Factors *factors, const Reviews *reviews, size_t vectors,
                           fire_error **err)
{
    g_autofree uint32_t *rows = try_new(uint32_t, reviews->count, err);
    g_autofree FactorRow *best = try_new(FactorRow, vectors, err);
    if (!rows || !best)
        return false;

    Descent descent = {factors, reviews, rows, .vectors = vectors, .random = {1}, .best = best};
    descent.least = validation_error(factors, factors_rate_by_biases, reviews);
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN && reviews->rows[r].user != NO_STRING)
            rows[descent.count++] = (uint32_t)r;
    for (size_t p = 0; p < G_N_ELEMENTS(factor_penalties); p++)
        descend(&descent, factor_penalties[p]);
    memcpy(factors->vectors, best, vectors * sizeof *best);
    return true;
}

Factors *factors_fit(const EvalData *data, fire_error **err)
{
    const Reviews *reviews = data->reviews;
    g_autoptr(Factors) factors = g_new0(Factors, 1);
    factors->biases.mean = data->mean_rating;
    factors->users = string_table_count(reviews->users);
    size_t vectors = factors->users + string_table_count(reviews->items);
    factors->vectors = try_new(FactorRow, vectors, err);
    bool ok = factors->vectors && choose_biases(factors, reviews, err) &&
              choose_factors(factors, reviews, vectors, err);
    return ok ? g_steal_pointer(&factors) : NULL;
}
