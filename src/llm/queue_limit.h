/* How many tokens an account may have queued in batches. No route tells, so it is found by halving,
 * and kept in the cache for each model and server. */
#pragma once

#include "llm/client.h"

/** Infinity until the server has refused a batch. */
bool queue_limit_load(const Llm *llm, double *limit, fire_error **err);

/** Notes that the server refused to hold `queued` tokens. */
bool queue_limit_lower(const Llm *llm, double queued, fire_error **err);

/** For when the work is done: the queue may have been full of somebody else's. */
bool queue_limit_forget(const Llm *llm, fire_error **err);
