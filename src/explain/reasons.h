/* Chooses what an explanation cites. A reason is faithful to the model, since it moves the score,
 * and true of the world, since the item's reviews say the same. Evidence is only the second. */
#pragma once

#include "explain/explanation.h"

/** In stars. A smaller contribution is no reason. */
#define LEAST_CONTRIBUTION 0.01

typedef struct {
    uint16_t aspect;
    Verdict verdict;
    double strength;
} RankedAspect;

/** The strongest first. */
typedef struct {
    RankedAspect rows[MOST_REASONS];
    size_t count;
} RankedAspects;

/** Keeps `candidate` if it is among the `most` strongest so far. */
void ranked_aspects_offer(RankedAspects *ranked, RankedAspect candidate, size_t most);

RankedAspects choose_reasons(const Model *model, const Aspects *aspects, const Pair *pair,
                             const Attribution *attribution);

/** What is worth adding to those reasons. */
RankedAspects choose_evidence(const Model *model, const Aspects *aspects, const Pair *pair,
                              const Attribution *attribution, const RankedAspects *reasons);

enum { MOST_STRENGTHS = 3 };

/** What several people surely praise in an item, whoever is asking. */
RankedAspects choose_strengths(const Model *model, const Aspects *aspects, const Profile *item);
