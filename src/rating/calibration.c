/* Both fits work on a histogram of the scores, so their cost does not grow with the rows. */
#include "rating/calibration.h"

#include <math.h>

enum { BINS_PER_STAR = 100, BINS = 6 * BINS_PER_STAR };

typedef struct {
    double rows[BINS][SENTIMENTS];
} Histogram;

static size_t bin_of(double score)
{
    return (size_t)CLAMP(floor(score * BINS_PER_STAR), 0, BINS - 1);
}

/* `below` holds running totals: the rows in the bins before each. */
static double weighted_f1(const Histogram *below, size_t neutral_from, size_t positive_from)
{
    const size_t edges[] = {0, neutral_from, positive_from, BINS - 1};
    const double *support = below->rows[BINS - 1];
    double sum = 0;
    for (int s = 0; s < SENTIMENTS; s++) {
        const double *from = below->rows[edges[s]];
        const double *to = below->rows[edges[s + 1]];
        double predicted = to[0] + to[1] + to[2] - from[0] - from[1] - from[2];
        if (support[s] > 0)
            sum += support[s] * 2 * (to[s] - from[s]) / (predicted + support[s]);
    }
    return sum / MAX(1, support[0] + support[1] + support[2]);
}

/* The cuts stay where their names make sense: no four-star score is ever called negative. Each star
 * away from the ratings' own cuts has a price, which falls as the rows grow. */
static void tune_cuts(Calibration *calibration, const Histogram *histogram, size_t count)
{
    g_autofree Histogram *below = g_new0(Histogram, 1);
    for (size_t b = 0; b < BINS; b++)
        for (int s = 0; s < SENTIMENTS; s++)
            below->rows[MIN(b + 1, BINS - 1)][s] = below->rows[b][s] + histogram->rows[b][s];

    double price = 0.1 / sqrt((double)count + 1);
    double best = -INFINITY;
    for (size_t low = bin_of(1.5); low <= bin_of(3.5); low++)
        for (size_t high = MAX(low, bin_of(2.75)); high <= bin_of(4.25); high++) {
            double neutral_from = (double)low / BINS_PER_STAR;
            double positive_from = (double)high / BINS_PER_STAR;
            double merit = weighted_f1(below, low, high) -
                           price * (fabs(neutral_from - 2.5) + fabs(positive_from - 3.5));
            if (merit > best) {
                best = merit;
                calibration->neutral_from = neutral_from;
                calibration->positive_from = positive_from;
            }
        }
}

static double log_likelihood(const Calibration *calibration, const Histogram *histogram)
{
    if (calibration->slope < 0 || calibration->thresholds[0] >= calibration->thresholds[1])
        return -INFINITY;
    double sum = 0;
    for (size_t b = 0; b < BINS; b++) {
        double probabilities[SENTIMENTS];
        calibration_probabilities(calibration, ((double)b + 0.5) / BINS_PER_STAR, probabilities);
        for (int s = 0; s < SENTIMENTS; s++)
            if (histogram->rows[b][s] > 0)
                sum += histogram->rows[b][s] * log(probabilities[s]);
    }
    return sum;
}

/* Three imagined rows keep the fit finite when a sentiment never occurs. */
static void add_prior(Histogram *histogram)
{
    static const double rows[][SENTIMENTS] = {{0.7, 0.2, 0.1}, {0.3, 0.4, 0.3}, {0.1, 0.2, 0.7}};
    for (int r = 0; r < 3; r++)
        for (int s = 0; s < SENTIMENTS; s++)
            histogram->rows[bin_of(2 + r)][s] += rows[r][s];
}

/* Moves one threshold, or turns the slope about the score `pivot`. */
static Calibration nudged(Calibration calibration, int which, double step, double pivot)
{
    if (which < 2) {
        calibration.thresholds[which] += step;
    } else {
        calibration.slope += step;
        calibration.thresholds[0] += step * pivot;
        calibration.thresholds[1] += step * pivot;
    }
    return calibration;
}

/* The likelihood is concave, so a compass search finds its top. */
static void fit_logit(Calibration *calibration, const Histogram *histogram, double pivot)
{
    double best = log_likelihood(calibration, histogram);
    for (double step = 1; step > 1e-4;) {
        double before = best;
        for (int move = 0; move < 6; move++) {
            Calibration tried = nudged(*calibration, move / 2, move % 2 ? step : -step, pivot);
            double likelihood = log_likelihood(&tried, histogram);
            if (likelihood > best) {
                best = likelihood;
                *calibration = tried;
            }
        }
        if (best == before)
            step /= 2;
    }
}

Calibration calibration_fit(const float *scores, const float *ratings, size_t count)
{
    g_autofree Histogram *histogram = g_new0(Histogram, 1);
    double mean = 3;
    for (size_t r = 0; r < count; r++) {
        histogram->rows[bin_of(scores[r])][sentiment_of(ratings[r])]++;
        mean += (scores[r] - mean) / (double)(r + 1);
    }

    Calibration calibration = {.slope = 2, .thresholds = {5, 7}};
    tune_cuts(&calibration, histogram, count);
    add_prior(histogram);
    fit_logit(&calibration, histogram, mean);
    return calibration;
}

Sentiment calibration_sentiment(const Calibration *calibration, double score)
{
    if (score >= calibration->positive_from)
        return POSITIVE;
    return score >= calibration->neutral_from ? NEUTRAL : NEGATIVE;
}

/* P(sentiment <= k) = 1 / (1 + exp(slope * score - thresholds[k])) */
void calibration_probabilities(const Calibration *calibration, double score,
                               double probabilities[SENTIMENTS])
{
    double negative = 1 / (1 + exp(calibration->slope * score - calibration->thresholds[0]));
    double not_positive = 1 / (1 + exp(calibration->slope * score - calibration->thresholds[1]));
    probabilities[NEGATIVE] = negative;
    probabilities[NEUTRAL] = not_positive - negative;
    probabilities[POSITIVE] = 1 - not_positive;
}
