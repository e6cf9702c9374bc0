/* Minimises, over weights w that are each at least their floor,
 *
 *     sum over sets of (log of the sum of exp(w x)  -  the mean of w x over the chosen)
 *         + PULL / 2 |w - usual|^2
 *
 * by Newton's method. Each step solves its bounded quadratic model by coordinate descent. */
#include "rank/logit.h"

#include "base/parallel.h"

enum { MOST_STEPS = 25, MOST_HALVINGS = 12, SWEEPS = 300, GRAIN = 128 };

static const double PULL = 8, CLOSE_ENOUGH = 0.02;

/* An alternative with less of its set's probability adds nothing of note to the derivatives. */
static const double LEAST_PROBABILITY = 1e-5;

typedef struct {
    double loss, gradient[MOST_FEATURES], hessian[MOST_FEATURES][MOST_FEATURES];
} Expansion;

typedef struct {
    const LogitProblem *problem;
    const double *weights;
    Expansion *of_chunk;
} Expanding;

static double utility(const Alternative *alternative, const double *weights, size_t width)
{
    double sum = 0;
    for (size_t f = 0; f < width; f++)
        sum += weights[f] * alternative->features[f];
    return sum;
}

/* Sets each alternative's probability, and returns the set's loss. */
static double find_probabilities(const ChoiceSet *set, const double *weights, size_t width,
                                 double *probabilities)
{
    double most = -INFINITY, of_chosen = 0, total = 0;
    for (size_t a = 0; a < set->count; a++) {
        probabilities[a] = utility(&set->alternatives[a], weights, width);
        most = MAX(most, probabilities[a]);
        of_chosen += a < set->chosen ? probabilities[a] / (double)set->chosen : 0;
    }
    for (size_t a = 0; a < set->count; a++)
        total += probabilities[a] = set->alternatives[a].stands_for * exp(probabilities[a] - most);
    for (size_t a = 0; a < set->count; a++)
        probabilities[a] /= total;
    return most + log(total) - of_chosen;
}

static void add_set(Expansion *sum, const ChoiceSet *set, const double *weights, size_t width)
{
    g_autofree double *probabilities = g_new(double, set->count);
    sum->loss += set->weight * find_probabilities(set, weights, width, probabilities);

    double mean[MOST_FEATURES] = {0};
    for (size_t a = 0; a < set->count; a++)
        for (size_t f = 0; f < width; f++)
            mean[f] += probabilities[a] * set->alternatives[a].features[f];
    for (size_t a = 0; a < set->chosen; a++)
        for (size_t f = 0; f < width; f++)
            sum->gradient[f] +=
                set->weight * (mean[f] - set->alternatives[a].features[f]) / (double)set->chosen;

    for (size_t a = 0; a < set->count; a++) {
        double offset[MOST_FEATURES];
        for (size_t f = 0; probabilities[a] >= LEAST_PROBABILITY && f < width; f++) {
            offset[f] = set->alternatives[a].features[f] - mean[f];
            double scaled = set->weight * probabilities[a] * offset[f];
            for (size_t g = 0; g <= f; g++)
                sum->hessian[f][g] += scaled * offset[g];
        }
    }
}

static void expand_chunk(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const Expanding *work = context;
    for (size_t s = begin; s < end; s++)
        add_set(&work->of_chunk[begin / GRAIN], &work->problem->sets[s], work->weights,
                work->problem->width);
}

static Expansion expand(const LogitProblem *problem, const double *weights, int threads)
{
    size_t chunks = parallel_chunks(problem->set_count, GRAIN);
    g_autofree Expansion *of_chunk = g_new0(Expansion, chunks);
    parallel_for(threads, problem->set_count, GRAIN, expand_chunk,
                 &(Expanding){problem, weights, of_chunk});

    Expansion sum = {0};
    for (size_t f = 0; f < problem->width; f++) {
        double offset = weights[f] - problem->usual[f];
        sum.loss += PULL / 2 * offset * offset;
        sum.gradient[f] = PULL * offset;
        sum.hessian[f][f] = PULL;
    }
    for (const Expansion *chunk = of_chunk; chunk < of_chunk + chunks; chunk++) {
        sum.loss += chunk->loss;
        for (size_t f = 0; f < problem->width; f++) {
            sum.gradient[f] += chunk->gradient[f];
            for (size_t g = 0; g <= f; g++)
                sum.hessian[g][f] = sum.hessian[f][g] += chunk->hessian[f][g];
        }
    }
    return sum;
}

static void find_step(const LogitProblem *problem, const Expansion *at, const double *weights,
                      double *step)
{
    for (size_t sweep = 0; sweep < SWEEPS; sweep++)
        for (size_t f = 0; f < problem->width; f++) {
            double slope = at->gradient[f];
            for (size_t g = 0; g < problem->width; g++)
                slope += at->hessian[f][g] * step[g];
            step[f] = fmax(step[f] - slope / at->hessian[f][f], problem->least[f] - weights[f]);
        }
}

/* Moves the weights, and returns by how much the loss fell. */
static double take_step(const LogitProblem *problem, int threads, Expansion *at, double *weights)
{
    double step[MOST_FEATURES] = {0}, trial[MOST_FEATURES] = {0};
    find_step(problem, at, weights, step);
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        for (size_t f = 0; f < problem->width; f++)
            trial[f] = weights[f] + ldexp(step[f], -halvings);
        Expansion there = expand(problem, trial, threads);
        double fall = at->loss - there.loss;
        if (fall >= 0) {
            *at = there;
            memcpy(weights, trial, sizeof trial);
            return fall;
        }
    }
    return 0;
}

void logit_fit(const LogitProblem *problem, int threads, float *weights)
{
    double found[MOST_FEATURES] = {0};
    for (size_t f = 0; f < problem->width; f++)
        found[f] = problem->usual[f];
    Expansion at = expand(problem, found, threads);
    for (size_t step = 0; step < MOST_STEPS; step++)
        if (take_step(problem, threads, &at, found) < CLOSE_ENOUGH)
            break;
    for (size_t f = 0; f < problem->width; f++)
        weights[f] = fmaxf((float)found[f], problem->least[f]);
}
