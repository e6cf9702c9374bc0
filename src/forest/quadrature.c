/* The points are the roots of Legendre's polynomial, found by Newton's method. */
#include "forest/quadrature.h"

#include <math.h>

enum { NEWTON_STEPS = 6 }; /* The first guess is within a thousandth; each step squares that. */

static double legendre(size_t degree, double x, double *slope)
{
    double value = x, before = 1;
    for (size_t n = 2; n <= degree; n++) {
        double next = ((2 * n - 1) * x * value - (n - 1) * before) / n;
        before = value;
        value = next;
    }
    *slope = degree * (x * value - before) / (x * x - 1);
    return value;
}

void gauss_legendre(size_t count, float *points, float *weights)
{
    for (size_t q = 0; q < count; q++) {
        double x = cos(M_PI * (q + 0.75) / (count + 0.5)), slope = 0;
        for (int step = 0; step < NEWTON_STEPS; step++) {
            double value = legendre(count, x, &slope);
            x -= value / slope;
        }
        points[q] = x;
        weights[q] = 2 / ((1 - x * x) * slope * slope);
    }
}
