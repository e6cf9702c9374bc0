/* The linked method's formulas, which scoring (linked.c) and fitting (terms.c) share. */
#pragma once

#include "rating/method.h"

/** An aspect's columns. */
enum { INTEREST, TONE, MATCH, LINKED_WIDTH };

/** Fills the columns from the two profiles alone. */
void linked_read_profiles(const Model *model, const Pair *pair, float *columns);

/** Writes the interest columns alone, as they would be under `kappa`. `user` may be NULL. */
void linked_read_interests(const Model *model, const Profile *user, double kappa, float *columns);

/** What the item's tones are worth to anyone: the sum of alpha * tone. */
double linked_common_worth(const Model *model, const float *columns);

/** The part of a profile that its bias comes from. */
typedef struct {
    double reviews, residual_sum;
} Record;

static inline Record record_of(const Profile *profile)
{
    return profile ? (Record){profile->reviews, profile->residual_sum} : (Record){0};
}

/** The mean residual beyond what is `explained` already, shrunk toward 0. */
static inline double bias_of(Record record, double explained, double shrinkage)
{
    double excess = record.residual_sum - record.reviews * explained;
    return record.reviews > 0 ? excess / (record.reviews + shrinkage) : 0;
}

/** Learns alpha, the shrinkages, gamma, kappa and beta, and sets the residuals. */
bool linked_fit_terms(Model *model, const Corpus *corpus, const fire_options *options,
                      fire_error **err);
