/* --training-only: explanations by profiles that hold no held-out review, as evaluation's do. */
#pragma once

#include "query/explain_pairs.h"

/** The whole project in memory. Threads may share it. */
typedef struct TrainingPairs TrainingPairs;

TrainingPairs *training_pairs_new(fire_project *project, const fire_options *options,
                                  fire_error **err);
void training_pairs_free(TrainingPairs *training);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrainingPairs, training_pairs_free)

/** As explain_pairs. */
json_t *training_pairs_explain(const TrainingPairs *training, const Ids *pairs, size_t count,
                               fire_error **err);

/** The two in one call. */
json_t *explain_training_pairs(fire_project *project, const Ids *pairs, size_t count,
                               const fire_options *options, fire_error **err);

/** Adds to *held_out how many of the pairs are validation or test reviews. */
bool count_held_out(fire_project *project, const Ids *pairs, size_t count, size_t *held_out,
                    fire_error **err);

/** Warns where so many are that the caller seems to be measuring accuracy. */
void warn_of_held_out(size_t held_out, size_t count, const fire_options *options);
