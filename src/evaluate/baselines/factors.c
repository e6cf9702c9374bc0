/* rating = mean + user's bias + item's bias + user's factors . item's factors (Koren, Bell and
 * Volinsky, 2009). The biases are fitted first, by alternating ridge regression, and the factors on
 * what is left, by stochastic gradient descent. A pass is linear in the rows. */
#include "evaluate/baselines/factors.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>

enum { RANK = 16, BIAS_PASSES = 8, MOST_EPOCHS = 80, PATIENCE = 10 };

static const double bias_penalties[] = {1, 3, 8, 20, 60};
static const float factor_penalties[] = {0.04F, 0.1F}, LEARNING_RATE = 0.015F;

typedef struct {
    float of[RANK];
} Taste;

struct Factors {
    double mean;
    size_t owners[OWNERS];
    double *biases[OWNERS];
    Taste *tastes; /* The users', then the items'. */
};

void factors_free(Factors *factors)
{
    if (!factors)
        return;
    g_free(factors->biases[OWNER_USER]);
    g_free(factors->biases[OWNER_ITEM]);
    g_free(factors->tastes);
    g_free(factors);
}

double factors_rate_by_biases(const Factors *factors, uint32_t user, uint32_t item)
{
    return factors->mean + (user == NO_STRING ? 0 : factors->biases[OWNER_USER][user]) +
           factors->biases[OWNER_ITEM][item];
}

static Taste *item_taste(const Factors *factors, uint32_t item)
{
    return &factors->tastes[factors->owners[OWNER_USER] + item];
}

double factors_rate(const Factors *factors, uint32_t user, uint32_t item)
{
    float affinity = 0;
    for (int k = 0; user != NO_STRING && k < RANK; k++)
        affinity += factors->tastes[user].of[k] * item_taste(factors, item)->of[k];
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

typedef struct {
    double sum, count;
} Total;

static void solve_biases(Factors *factors, const Reviews *reviews, Owner owner, double penalty,
                         Total *totals)
{
    double *biases = factors->biases[owner];
    memset(totals, 0, factors->owners[owner] * sizeof *totals);
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        uint32_t n = review_owner(review, owner);
        if (review->part != PART_TRAIN || n == NO_STRING)
            continue;
        totals[n].sum += review->rating + biases[n] -
                         factors_rate_by_biases(factors, review->user, review->item);
        totals[n].count++;
    }
    for (size_t n = 0; n < factors->owners[owner]; n++)
        biases[n] = totals[n].sum / (totals[n].count + penalty);
}

/* The penalties for users and items are the two digits of `choice`. */
static void fit_biases(Factors *factors, const Reviews *reviews, size_t choice, Total *totals)
{
    size_t base = G_N_ELEMENTS(bias_penalties);
    for (Owner owner = 0; owner < OWNERS; owner++)
        memset(factors->biases[owner], 0, factors->owners[owner] * sizeof(double));
    for (int pass = 0; pass < BIAS_PASSES; pass++) {
        solve_biases(factors, reviews, OWNER_ITEM, bias_penalties[choice % base], totals);
        solve_biases(factors, reviews, OWNER_USER, bias_penalties[choice / base], totals);
    }
}

static bool choose_biases(Factors *factors, const Reviews *reviews, fire_error **err)
{
    size_t most = MAX(factors->owners[OWNER_USER], factors->owners[OWNER_ITEM]);
    g_autofree Total *totals = try_new(Total, most, err);
    if (!totals)
        return false;

    size_t best = 0, choices = G_N_ELEMENTS(bias_penalties) * G_N_ELEMENTS(bias_penalties);
    double least = INFINITY;
    for (size_t choice = 0; choice < choices; choice++) {
        fit_biases(factors, reviews, choice, totals);
        double error = validation_error(factors, factors_rate_by_biases, reviews);
        if (error < least) {
            least = error;
            best = choice;
        }
    }
    fit_biases(factors, reviews, best, totals);
    return true;
}

/* Factors */

typedef struct {
    Factors *factors;
    const Reviews *reviews;
    uint32_t *rows; /* The training rows that have a user. */
    size_t count, tastes;
    Random random;
    Taste *best;
    double least;
} Descent;

static void run_epoch(Descent *descent, float penalty)
{
    Factors *factors = descent->factors;
    random_shuffle(&descent->random, descent->rows, descent->count);
    for (size_t r = 0; r < descent->count; r++) {
        const Review *review = &descent->reviews->rows[descent->rows[r]];
        float error = review->rating - (float)factors_rate(factors, review->user, review->item);
        Taste user = factors->tastes[review->user], item = *item_taste(factors, review->item);
        for (int k = 0; k < RANK; k++) {
            factors->tastes[review->user].of[k] +=
                LEARNING_RATE * (error * item.of[k] - penalty * user.of[k]);
            item_taste(factors, review->item)->of[k] +=
                LEARNING_RATE * (error * user.of[k] - penalty * item.of[k]);
        }
    }
}

static void descend(Descent *descent, float penalty)
{
    Factors *factors = descent->factors;
    for (size_t t = 0; t < descent->tastes; t++)
        for (int k = 0; k < RANK; k++)
            factors->tastes[t].of[k] = (float)(0.03 * random_normal(&descent->random));

    double least = INFINITY;
    for (int epoch = 0, stale = 0; epoch < MOST_EPOCHS && stale < PATIENCE; epoch++) {
        run_epoch(descent, penalty);
        double error = validation_error(factors, factors_rate, descent->reviews);
        stale = error < least ? 0 : stale + 1;
        least = fmin(least, error);
        if (error < descent->least) {
            descent->least = error;
            memcpy(descent->best, factors->tastes, descent->tastes * sizeof(Taste));
        }
    }
}

/* The factors stay zero unless they beat the biases on validation. */
static bool choose_factors(Factors *factors, const Reviews *reviews, size_t tastes,
                           fire_error **err)
{
    g_autofree uint32_t *rows = try_new(uint32_t, reviews->count, err);
    g_autofree Taste *best = try_new(Taste, tastes, err);
    if (!rows || !best)
        return false;

    Descent descent = {factors, reviews, rows, .tastes = tastes, .random = {1}, .best = best};
    descent.least = validation_error(factors, factors_rate_by_biases, reviews);
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN && reviews->rows[r].user != NO_STRING)
            rows[descent.count++] = (uint32_t)r;
    for (size_t p = 0; p < G_N_ELEMENTS(factor_penalties); p++)
        descend(&descent, factor_penalties[p]);
    memcpy(factors->tastes, best, tastes * sizeof *best);
    return true;
}

Factors *factors_fit(const EvalData *data, fire_error **err)
{
    const Reviews *reviews = data->reviews;
    g_autoptr(Factors) factors = g_new0(Factors, 1);
    factors->mean = data->mean_rating;
    size_t tastes = 0;
    for (Owner owner = 0; owner < OWNERS; owner++) {
        factors->owners[owner] = string_table_count(owner_names(reviews, owner));
        tastes += factors->owners[owner];
        factors->biases[owner] = try_new(double, factors->owners[owner], err);
        if (!factors->biases[owner])
            return NULL;
    }
    factors->tastes = try_new(Taste, tastes, err);
    bool ok = factors->tastes && choose_biases(factors, reviews, err) &&
              choose_factors(factors, reviews, tastes, err);
    return ok ? g_steal_pointer(&factors) : NULL;
}
