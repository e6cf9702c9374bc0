/* The project as the LLM's cache. In a read-only project it saves nothing more. */
#pragma once

#include "data/reviews.h"
#include "llm/cache.h"

/** For questions made from the project as it was after so many `erasures`. `reviews` is NULL, or a
 *  fit's, which the project may not hold yet. The caller must hold no access while it asks. */
LlmCache *llm_cache_new(fire_project *project, int64_t erasures, const Reviews *reviews);
void llm_cache_free(LlmCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LlmCache, llm_cache_free)
