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

typedef struct {
    const Choices *known, *held;
    const GArray *people; /* Of uint32_t: those to use. */
    double weight;        /* Of each. */
} HeldChoices;

/** Adds the held choices, as a ranker that was fitted on the known ones sees them. */
bool blend_evidence_add(BlendEvidence *evidence, const Ranker *ranker, HeldChoices choices,
                        int threads, fire_error **err);

/** A person counts once for each time that they were added. */
size_t blend_evidence_people(const BlendEvidence *evidence);

/** Sets the weights of `blend`, for a ranker with the same signals and perhaps some fixed ones. */
void blend_fit(const BlendEvidence *evidence, const Ranker *ranker, int threads, Blend *blend);
