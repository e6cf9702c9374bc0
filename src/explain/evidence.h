/* What reviewers said of one aspect, in their own words. The text is kept in `strings`. */
#pragma once

#include "explain/explainer.h"
#include "explain/explanation.h"

/** Quotes one side of an item's reviews, or the larger if `tone` is UNCLEAR. */
bool evidence_of_item(const Explainer *explainer, const Profile *item, size_t aspect, Verdict tone,
                      GStringChunk *strings, ItemEvidence *evidence, fire_error **err);

bool evidence_of_user(const Explainer *explainer, const Profile *user, size_t aspect,
                      GStringChunk *strings, UserEvidence *evidence, fire_error **err);

/** A reason with its aspect, name, need and link. */
Reason reason_about(const Explainer *explainer, const Pair *pair, size_t aspect,
                    GStringChunk *strings);
