/* The project's ranker in memory. It follows a changed profile at little cost, and is loaded again
 * when the model, the set of items or an item's text changes. */
#pragma once

#include "project/access.h"
#include "rank/ranker.h"

RankerCache *ranker_cache_new(void);
void ranker_cache_free(RankerCache *cache);

/** Threads share it, and it lasts while any holds it. */
typedef struct SharedRanker SharedRanker;

/** A new reference. The access must have loaded a generation that has a ranking. If another thread
 *  has seen a later state of the project, the items' profiles may be that state's. */
SharedRanker *ranker_cache_get(RankerCache *cache, Access *access, fire_error **err);
void shared_ranker_unref(SharedRanker *shared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SharedRanker, shared_ranker_unref)

const Ranker *shared_ranker(const SharedRanker *shared);

/** The project's count of erasures when the fit read its choices. */
int64_t shared_ranker_erasures(const SharedRanker *shared);
