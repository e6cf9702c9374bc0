#include "metrics/predictions.h"

#include <float.h>
#include <glib.h>
#include <math.h>

Outcome outcome_of(int label, const double *probabilities, double stars, int true_label,
                   double true_stars)
{
    /* A system that was sure and wrong pays dearly, but not infinitely. NaN passes through. */
    double probability = probabilities ? probabilities[true_label] : NAN;
    return (Outcome){
        .truth = true_label,
        .label = label,
        .surprise = -log(probability < DBL_EPSILON ? DBL_EPSILON : probability),
        .error = stars - true_stars,
    };
}

void accuracy_add(Accuracy *accuracy, const Outcome *outcome)
{
    accuracy->rows++;
    accuracy->confusion[outcome->truth][outcome->label]++;
    accuracy->surprise += outcome->surprise;
    accuracy->squared_error += outcome->error * outcome->error;
    accuracy->absolute_error += fabs(outcome->error);
}

static double times_true(const Accuracy *accuracy, int label)
{
    size_t rows = 0;
    for (int other = 0; other < CLASSES; other++)
        rows += accuracy->confusion[label][other];
    return (double)rows;
}

static double times_predicted(const Accuracy *accuracy, int label)
{
    size_t rows = 0;
    for (int other = 0; other < CLASSES; other++)
        rows += accuracy->confusion[other][label];
    return (double)rows;
}

/* NaN for a class that neither occurs nor is predicted. */
static double f1(const Accuracy *accuracy, int label)
{
    return 2.0 * (double)accuracy->confusion[label][label] /
           (times_true(accuracy, label) + times_predicted(accuracy, label));
}

double accuracy_weighted_f1(const Accuracy *accuracy)
{
    double sum = 0;
    for (int label = 0; label < CLASSES; label++)
        if (times_true(accuracy, label) > 0)
            sum += times_true(accuracy, label) * f1(accuracy, label);
    return sum / (double)accuracy->rows;
}

double accuracy_macro_f1(const Accuracy *accuracy)
{
    double sum = 0, classes = 0;
    for (int label = 0; label < CLASSES; label++)
        if (!isnan(f1(accuracy, label))) {
            sum += f1(accuracy, label);
            classes++;
        }
    return sum / classes;
}

double accuracy_log_loss(const Accuracy *accuracy)
{
    return accuracy->surprise / (double)accuracy->rows;
}

double accuracy_rmse(const Accuracy *accuracy)
{
    return sqrt(accuracy->squared_error / (double)accuracy->rows);
}

double accuracy_mae(const Accuracy *accuracy)
{
    return accuracy->absolute_error / (double)accuracy->rows;
}

double accuracy_recall(const Accuracy *accuracy, int label)
{
    return (double)accuracy->confusion[label][label] / times_true(accuracy, label);
}

void reliability_add(Reliability *reliability, double probability, int came_true)
{
    if (isnan(probability))
        return;
    /* A bin includes its upper edge. */
    int bin = CLAMP((int)ceil(probability * RELIABILITY_BINS) - 1, 0, RELIABILITY_BINS - 1);
    reliability->bins[bin].rows++;
    reliability->bins[bin].came_true += came_true != 0;
    reliability->bins[bin].probability += probability;
}

double reliability_error(const Reliability *reliability)
{
    double gaps = 0, rows = 0;
    for (int b = 0; b < RELIABILITY_BINS; b++) {
        gaps += fabs(reliability->bins[b].probability - (double)reliability->bins[b].came_true);
        rows += (double)reliability->bins[b].rows;
    }
    return gaps / rows;
}
