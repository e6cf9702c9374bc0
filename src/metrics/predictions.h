/* Measures of three-class predictions, defined as in scikit-learn. */
#pragma once

#include <stddef.h>

enum { CLASSES = 3, RELIABILITY_BINS = 10 };

/** Sums over rows, from which every measure follows. Start from {0}. */
typedef struct {
    size_t rows;
    size_t confusion[CLASSES][CLASSES]; /* [true][predicted] */
    double surprise, squared_error, absolute_error;
} Accuracy;

/** One row, ready to be counted many times over by a bootstrap. */
typedef struct {
    int truth, label;
    double surprise, error;
} Outcome;

/** Labels run from 0 to CLASSES - 1. A system that gives no probabilities passes NULL. */
Outcome outcome_of(int label, const double *probabilities, double stars, int true_label,
                   double true_stars);
void accuracy_add(Accuracy *accuracy, const Outcome *outcome);

/* Each is NaN where it is undefined. */
double accuracy_weighted_f1(const Accuracy *accuracy);
double
accuracy_macro_f1(const Accuracy *accuracy); /* Over the classes that occur or are predicted. */
double accuracy_log_loss(const Accuracy *accuracy);
double accuracy_rmse(const Accuracy *accuracy);
double accuracy_mae(const Accuracy *accuracy);
double accuracy_recall(const Accuracy *accuracy, int label);

/** Whether stated probabilities come true as often as they say, in bins of equal width. */
typedef struct {
    struct {
        size_t rows, came_true;
        double probability; /* The sum. */
    } bins[RELIABILITY_BINS];
} Reliability;

void reliability_add(Reliability *reliability, double probability, int came_true);

/** The gap between probability and frequency, averaged over rows (Naeini et al., 2015). */
double reliability_error(const Reliability *reliability);
