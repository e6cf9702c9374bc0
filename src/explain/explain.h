/* From a pair's contributions to its explanation, all but the sentence. Safe from many threads. */
#pragma once

#include "explain/explainer.h"
#include "explain/explanation.h"

Explanation *explain_pair(const Explainer *explainer, const PairQuery *query, fire_error **err);

/** With no prediction: only the item's traits and, as evidence, what is surely praised in it. */
Explanation *explain_strengths(const Explainer *explainer, const PairQuery *query,
                               fire_error **err);

/** Sets the kind of each past item in the explanation's choice score, which must be there. */
bool explain_past_items(const Explainer *explainer, Explanation *explanation, fire_error **err);

/** Could anything be said of this item's aspects, as a reason or as evidence? */
bool explain_has_evidence(const Aspects *aspects, const Profile *item);
