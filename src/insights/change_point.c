/* The likelihood-ratio test for a change at an unknown point, with the tail probability of James,
 * James and Siegmund, "Tests for a change-point", Biometrika 74 (1987).
 *
 * They take the values to be normal. Ratings and mentions are far from it: three angry reviews in a
 * row would look impossible. So the likelihood here is that of the series' own values, tilted
 * exponentially to each side's mean, with a continuity correction. For zeros and ones that is the
 * binomial ratio. The time is linear. */
#include "insights/change_point.h"

#include <math.h>

enum { LEVELS = 80, BISECTIONS = 30 };
static const double STEEPEST_TILT = 64;

static double x_log(double x, double y)
{
    return x > 0 ? x * log(x / y) : 0;
}

static double share_log_likelihood(double sum, double count)
{
    return x_log(sum, count) + x_log(count - sum, count);
}

double shares_deviance(double sum_a, double count_a, double sum_b, double count_b)
{
    return 2 * (share_log_likelihood(sum_a, count_a) + share_log_likelihood(sum_b, count_b) -
                share_log_likelihood(sum_a + sum_b, count_a + count_b));
}

typedef struct {
    double shares[LEVELS + 1]; /* Of the values, rounded to a level. */
    double sum, variance;
} Distribution;

static Distribution distribution_of(Series series)
{
    Distribution all = {0};
    double squares = 0, count = (double)series.count;
    for (size_t v = 0; v < series.count; v++) {
        all.shares[(int)(series.values[v] * LEVELS + 0.5f)] += 1 / count;
        all.sum += series.values[v];
        squares += series.values[v] * series.values[v];
    }
    all.variance = squares / count - pow(all.sum / count, 2);
    return all;
}

/* Cramér's rate: the greatest value of tilt * mean - log E exp(tilt * x). */
static double rate_at(const Distribution *all, double mean)
{
    double low = -STEEPEST_TILT, high = STEEPEST_TILT, total = 1;
    for (int b = 0; b < BISECTIONS; b++) {
        double tilt = (low + high) / 2, excess = 0;
        total = 0;
        for (int level = 0; level <= LEVELS; level++) {
            double x = (double)level / LEVELS - mean;
            double weight = all->shares[level] ? all->shares[level] * exp(tilt * x) : 0;
            total += weight;
            excess += weight * x;
        }
        *(excess > 0 ? &high : &low) = tilt;
    }
    return fmax(-log(total), 0);
}

typedef struct {
    size_t at;
    double sum; /* Of the values before it. */
} Cut;

/* The binomial ratio is quick, and peaks where the tilted one does or close by. */
static Cut best_cut(Series series, const Distribution *all)
{
    Cut best = {0};
    double n = (double)series.count, sum = 0, most = 0;
    for (size_t at = 0; at + SHORTEST_SEGMENT <= series.count; sum += series.values[at++]) {
        double k = (double)at, excess = sum - k * all->sum / n;
        bool notable = excess * excess > 4 * all->variance * k * (n - k) / n;
        if (at < SHORTEST_SEGMENT || !series.opens[at] || !notable)
            continue;
        double deviance = shares_deviance(sum, k, all->sum - sum, n - k);
        if (deviance > most) {
            most = deviance;
            best = (Cut){at, sum};
        }
    }
    return best;
}

static double root_of_ratio(Series series, const Distribution *all, Cut cut)
{
    double n = (double)series.count, k = (double)cut.at, expected = k * all->sum / n;
    double sum =
        cut.sum - copysign(fmin(series.step / 2, fabs(cut.sum - expected)), cut.sum - expected);
    return sqrt(2 *
                (k * rate_at(all, sum / k) + (n - k) * rate_at(all, (all->sum - sum) / (n - k))));
}

/* The correction for a process that is seen only at steps, as Siegmund and Yakir approximate it. */
static double overshoot(double x)
{
    double half = x / 2, below = erfc(-half / M_SQRT2) / 2;
    return (below - 0.5) / half / (half * below + exp(-half * half / 2) / sqrt(2 * M_PI));
}

/* P(max |Z| > b) = 2 (1 - Phi(b)) + b phi(b) sum of gap * overshoot(b sqrt(gap)), over the gaps
 * between the points where a change may come, in log(k / (n - k)). */
static double tail_probability(Series series, double b)
{
    double crossings = 0, last = NAN;
    for (size_t at = SHORTEST_SEGMENT; at + SHORTEST_SEGMENT <= series.count; at++) {
        if (!series.opens[at])
            continue;
        double place = log((double)at / (double)(series.count - at)), gap = place - last;
        crossings += isnan(gap) ? 0 : gap * overshoot(b * sqrt(gap));
        last = place;
    }
    return erfc(b / M_SQRT2) + b * exp(-b * b / 2) / sqrt(2 * M_PI) * crossings;
}

ChangePoint change_point_find(Series series)
{
    Distribution all = distribution_of(series);
    Cut cut = all.variance > 1e-9 ? best_cut(series, &all) : (Cut){0};
    double b = cut.at ? root_of_ratio(series, &all, cut) : 0;
    return (ChangePoint){cut.at, b > 2 ? fmin(tail_probability(series, b), 1) : 1};
}
