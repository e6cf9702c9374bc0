/* The tree-structured Parzen estimator (Bergstra et al., 2011), in its multivariate form (Falkner
 * et al., 2018). One density is fitted to the best trials and one to the others; of a few points
 * drawn from the first, the next trial is the one where their ratio is highest.
 * A suggestion costs CANDIDATES * trials * dimensions. */
#include "fit/tpe.h"

#include "base/random.h"

#include <glib.h>
#include <math.h>

enum { RANDOM_TRIALS = 10, CANDIDATES = 24, MOST_GOOD_TRIALS = 25 };

/* An equal mixture of a normal kernel at each trial, cut to the unit cube, and the uniform density,
 * which keeps every point within reach. */
typedef struct {
    const Trial *trials;
    size_t count, dimensions;
    double width;
} Density;

/* Kernels narrow as the evidence grows. */
static Density density_of(const Trial *trials, size_t count, size_t dimensions, size_t all_trials)
{
    return (Density){trials, count, dimensions,
                     fmax(1.0 / (double)count / 3, 1.5 / (double)all_trials)};
}

static double kernel(double x, double centre, double width)
{
    double z = (x - centre) / width;
    double inside = (erf((1 - centre) / width / G_SQRT2) + erf(centre / width / G_SQRT2)) / 2;
    return exp(-z * z / 2) / (width * sqrt(2 * G_PI) * inside);
}

static double density_at(const Density *density, const double *point)
{
    double sum = 1;
    for (size_t t = 0; t < density->count; t++) {
        double product = 1;
        for (size_t d = 0; d < density->dimensions; d++)
            product *= kernel(point[d], density->trials[t].point[d], density->width);
        sum += product;
    }
    return sum / (double)(density->count + 1);
}

static double draw_near(double centre, double width, Random *random)
{
    for (;;) {
        double x = centre + width * random_normal(random);
        if (x >= 0 && x < 1)
            return x;
    }
}

static void density_draw(const Density *density, Random *random, double *point)
{
    size_t t = random_below(random, density->count + 1);
    for (size_t d = 0; d < density->dimensions; d++)
        point[d] = t == density->count
                       ? random_uniform(random)
                       : draw_near(density->trials[t].point[d], density->width, random);
}

static int by_loss(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    double x = ((const Trial *)a)->loss, y = ((const Trial *)b)->loss;
    return (x > y) - (x < y);
}

void tpe_suggest(Trial *trials, size_t done, size_t dimensions, uint64_t seed)
{
    Random random = {hash_number(seed, done)};
    if (done < RANDOM_TRIALS) {
        density_draw(&(Density){trials, 0, dimensions}, &random, trials[done].point);
        return;
    }

    g_autofree Trial *ranked = g_memdup2(trials, done * sizeof *trials);
    g_sort_array(ranked, done, sizeof *ranked, by_loss, NULL);
    size_t best = MIN((done + 9) / 10, MOST_GOOD_TRIALS);
    Density good = density_of(ranked, best, dimensions, done);
    Density bad = density_of(ranked + best, done - best, dimensions, done);

    double highest = -1;
    for (int c = 0; c < CANDIDATES; c++) {
        Trial candidate = {0};
        density_draw(&good, &random, candidate.point);
        double ratio = density_at(&good, candidate.point) / density_at(&bad, candidate.point);
        if (ratio > highest) {
            highest = ratio;
            trials[done] = candidate;
        }
    }
}
