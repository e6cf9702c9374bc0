/* What may truthfully be said of an item's reviews, and of a user's, for one aspect. */
#pragma once

#include "profile/votes.h"
#include "rating/model.h"

/** Praise or a fault, where the plain balance of the item's reviews clearly has that side. */
Verdict claim_balance(const AspectTotals *item);

/** The same, but only if the next reviewer would probably agree. */
Verdict claim_forecast(const AspectTotals *item, AspectStats stats);

/** Whether all that speaks against the item is one person, with no wider praise to compare. */
bool claim_rests_on_one_complaint(const AspectTotals *item);

/** Whether an aspect's complaints leave no mark on the item's ratings. They are then likely to be
 *  descriptions that were misread, such as a beer's "dry finish". */
bool claim_costs_nothing(const Profile *item, const AspectTotals *totals);

/** In stars. A complaint that is real lowers its writers' ratings by this much. */
#define LEAST_COST 0.1

/** "praise", "fault" or NULL. */
const char *verdict_name(Verdict verdict);

/** How firmly an aspect is the user's own concern, from least to most. */
typedef enum { LINK_NONE, LINK_ONCE, LINK_REPEATED, LINK_STRONG, LINK_STATED } Link;

Link claim_link(const Model *model, const Pair *pair, size_t aspect);

/** As the JSON has it: NULL for none. */
const char *link_name(Link link);

/** The pair's last assumption of a kind about an aspect, or NULL. */
const Assumption *assumption_about(const Pair *pair, size_t aspect, AssumptionKind kind);
