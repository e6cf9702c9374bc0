/* The baselines that see ratings and no text: biases alone, and matrix factorisation. */
#pragma once

#include "evaluate/eval_data.h"

typedef struct Factors Factors;

/** Learns both from the training rows, with penalties chosen on the validation rows. */
Factors *factors_fit(const EvalData *data, fire_error **err);
void factors_free(Factors *factors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Factors, factors_free)

/** Predicts a rating. The user may be NO_STRING. */
typedef double Rater(const Factors *factors, uint32_t user, uint32_t item);

double factors_rate_by_biases(const Factors *factors, uint32_t user, uint32_t item);
double factors_rate(const Factors *factors, uint32_t user, uint32_t item);
