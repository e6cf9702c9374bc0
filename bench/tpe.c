/* Usage: tpe SEEDS TRIALS
 * The least loss that our TPE finds on three standard functions, a line of JSON for each function
 * and seed. tpe.py has the same functions for Optuna, and compares. */
#include "fit/tpe.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

static double branin(const double *point)
{
    double x = 15 * point[0] - 5, y = 15 * point[1];
    return pow(y - 5.1 * x * x / (4 * G_PI * G_PI) + 5 * x / G_PI - 6, 2) +
           10 * (1 - 1 / (8 * G_PI)) * cos(x) + 10;
}

static double hartmann(const double *point)
{
    static const double heights[4] = {1, 1.2, 3, 3.2};
    static const double slopes[4][6] = {{10, 3, 17, 3.5, 1.7, 8},
                                        {0.05, 10, 17, 0.1, 8, 14},
                                        {3, 3.5, 1.7, 10, 17, 8},
                                        {17, 8, 0.05, 10, 0.1, 14}};
    static const double centres[4][6] = {{1312, 1696, 5569, 124, 8283, 5886},
                                         {2329, 4135, 8307, 3736, 1004, 9991},
                                         {2348, 1451, 3522, 2883, 3047, 6650},
                                         {4047, 8828, 8732, 5743, 1091, 381}};
    double sum = 0;
    for (int well = 0; well < 4; well++) {
        double distance = 0;
        for (int d = 0; d < 6; d++)
            distance += slopes[well][d] * pow(point[d] - centres[well][d] / 1e4, 2);
        sum -= heights[well] * exp(-distance);
    }
    return sum;
}

static double styblinski_tang(const double *point)
{
    double sum = 0;
    for (int d = 0; d < 9; d++) {
        double x = 10 * point[d] - 5;
        sum += (pow(x, 4) - 16 * x * x + 5 * x) / 2;
    }
    return sum;
}

typedef struct {
    const char *name;
    size_t dimensions;
    double (*loss)(const double *point);
} Function;

static double least_loss(const Function *function, size_t count, uint64_t seed)
{
    g_autofree Trial *trials = g_new0(Trial, count);
    double least = INFINITY;
    for (size_t t = 0; t < count; t++) {
        tpe_suggest(trials, t, function->dimensions, seed);
        trials[t].loss = function->loss(trials[t].point);
        least = fmin(least, trials[t].loss);
    }
    return least;
}

int main(int argc, char **argv)
{
    static const Function functions[] = {
        {"Branin", 2, branin}, {"Hartmann", 6, hartmann}, {"Styblinski-Tang", 9, styblinski_tang}};
    if (argc != 3) {
        fputs("usage: tpe SEEDS TRIALS\n", stderr);
        return 2;
    }
    size_t seeds = strtoul(argv[1], NULL, 10), trials = strtoul(argv[2], NULL, 10);
    for (size_t f = 0; f < G_N_ELEMENTS(functions); f++)
        for (uint64_t seed = 0; seed < seeds; seed++)
            printf("{\"function\": \"%s\", \"loss\": %.9g}\n", functions[f].name,
                   least_loss(&functions[f], trials, seed));
    return 0;
}
