/* Coordinate descent on the normal equations, so the rows are read once and never kept. */
#include "rating/ridge.h"

#include "base/memory.h"

#include <math.h>

enum { GROUPS = 5, ALL_GROUPS = GROUPS, PENALTIES = 16, MOST_SWEEPS = 200 };

struct Ridge {
    size_t width;
    double *xx; /* [GROUPS + 1][width][width] */
    double *xy; /* [GROUPS + 1][width] */
    uint32_t *nonzero;
};

Ridge *ridge_new(size_t width, fire_error **err)
{
    g_autoptr(Ridge) ridge = g_new0(Ridge, 1);
    ridge->width = width;
    ridge->xx = try_new(double, (GROUPS + 1) * width * width, err);
    ridge->xy = g_new0(double, (GROUPS + 1) * width);
    ridge->nonzero = g_new(uint32_t, width);
    return ridge->xx ? g_steal_pointer(&ridge) : NULL;
}

void ridge_free(Ridge *ridge)
{
    if (!ridge)
        return;
    g_free(ridge->xx);
    g_free(ridge->xy);
    g_free(ridge->nonzero);
    g_free(ridge);
}

static double *xx_row(const Ridge *ridge, size_t group, size_t i)
{
    return ridge->xx + (group * ridge->width + i) * ridge->width;
}

static double *xy_of(const Ridge *ridge, size_t group)
{
    return ridge->xy + group * ridge->width;
}

void ridge_add(Ridge *ridge, const float *x, double y, uint64_t group)
{
    size_t count = 0;
    for (uint32_t i = 0; i < ridge->width; i++)
        if (x[i] != 0)
            ridge->nonzero[count++] = i;

    const uint32_t *end = ridge->nonzero + count;
    for (const uint32_t *i = ridge->nonzero; i < end; i++) {
        double value = x[*i];
        double *own = xx_row(ridge, group % GROUPS, *i);
        double *all = xx_row(ridge, ALL_GROUPS, *i);
        for (const uint32_t *j = ridge->nonzero; j < end; j++) {
            own[*j] += value * x[*j];
            all[*j] += value * x[*j];
        }
        xy_of(ridge, group % GROUPS)[*i] += value * y;
        xy_of(ridge, ALL_GROUPS)[*i] += value * y;
    }
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Minus half the slope of a group's squared error along weight i. */
static double pull(const Ridge *ridge, size_t group, size_t i, const double *weights)
{
    return xy_of(ridge, group)[i] - dot(xx_row(ridge, group, i), weights, ridge->width);
}

/* Improves `weights` on every group but `held`, which is ALL_GROUPS for none. */
static void descend(const Ridge *ridge, size_t held, double penalty, double *weights)
{
    double moved = INFINITY;
    for (int sweep = 0; sweep < MOST_SWEEPS && moved > 1e-5; sweep++) {
        moved = 0;
        for (size_t i = 0; i < ridge->width; i++) {
            double slope = pull(ridge, ALL_GROUPS, i, weights) - penalty * weights[i];
            double curvature = xx_row(ridge, ALL_GROUPS, i)[i] + penalty;
            if (held != ALL_GROUPS) {
                slope -= pull(ridge, held, i, weights);
                curvature -= xx_row(ridge, held, i)[i];
            }
            double step = fmax(slope / curvature, -weights[i]);
            weights[i] += step;
            moved = fmax(moved, fabs(step));
        }
    }
}

/* How much less a group's squared error is than with no weights: 2 w.xy - w.xx.w */
static double gain(const Ridge *ridge, size_t group, const double *weights)
{
    double sum = 0;
    for (size_t i = 0; i < ridge->width; i++)
        sum += weights[i] * (xy_of(ridge, group)[i] + pull(ridge, group, i, weights));
    return sum;
}

/* 0 unless nearly every group gains: one lucky group proves nothing. */
static double held_out_gain(const Ridge *ridge, double penalty, double *weights_by_group)
{
    double total = 0;
    int gainers = 0;
    for (size_t group = 0; group < GROUPS; group++) {
        double *weights = weights_by_group + group * ridge->width;
        descend(ridge, group, penalty, weights);
        double gained = gain(ridge, group, weights);
        total += gained;
        gainers += gained > 0;
    }
    return gainers >= GROUPS - 1 ? total : 0;
}

void ridge_solve(const Ridge *ridge, double *weights)
{
    double scale = 0;
    for (size_t i = 0; i < ridge->width; i++)
        scale = fmax(scale, xx_row(ridge, ALL_GROUPS, i)[i]);

    /* From strong to weak, so that each solution starts the next. */
    g_autofree double *weights_by_group = g_new0(double, ridge->width *GROUPS);
    double best_gain = 0;
    double best_penalty = 0;
    for (int p = 0; p < PENALTIES && scale > 0; p++) {
        double penalty = ldexp(scale, 3 - p);
        double gained = held_out_gain(ridge, penalty, weights_by_group);
        if (gained > best_gain) {
            best_gain = gained;
            best_penalty = penalty;
        }
    }

    memset(weights, 0, ridge->width * sizeof *weights);
    if (best_gain > 0)
        descend(ridge, ALL_GROUPS, best_penalty, weights);
}
