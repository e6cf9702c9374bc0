/* What reviewers said of one aspect, in their own words, as parts of an answer's JSON. */
#pragma once

#include "explain/claims.h"
#include "explain/explain.h"

/** {"feature", "quote"} for one side of an item's reviews, or for the larger if UNCLEAR. */
json_t *evidence_of_item(const Explainer *explainer, const Profile *item, size_t aspect,
                         Verdict verdict, fire_error **err);

/** {"mentions", "quote"} */
json_t *evidence_of_user(const Explainer *explainer, const Profile *user, size_t aspect,
                         fire_error **err);

/** {"aspect", "name", "need", "link"} */
json_t *evidence_heading(const Explainer *explainer, const Pair *pair, size_t aspect);
