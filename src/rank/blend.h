/* Finds a ranker's blend: the scale of each feature, and from held-out choices its weight. */
#pragma once

#include "rank/ranker.h"

/** The usual weights, with the means and spreads that the features have over these histories. */
bool blend_measure(const Ranker *ranker, const Choices *known, Blend *blend, fire_error **err);

/** Held-out choices, each among a sample of the items that could have been chosen instead. */
typedef struct BlendEvidence BlendEvidence;

BlendEvidence *blend_evidence_new(void);
void blend_evidence_free(BlendEvidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BlendEvidence, blend_evidence_free)

/** Adds people's `held` choices, as a ranker that was fitted on the `known` ones sees them. Each
 *  person counts for `weight`. */
bool blend_evidence_add(BlendEvidence *evidence, const Ranker *ranker, const Choices *known,
                        const Choices *held, double weight, int threads, fire_error **err);

size_t blend_evidence_people(const BlendEvidence *evidence);

/** Sets the weights of `blend`, for a ranker with the same signals and perhaps some fixed ones. */
void blend_fit(const BlendEvidence *evidence, const Ranker *ranker, int threads, Blend *blend);
