/* The project as the LLM's cache. */
#pragma once

#include "data/reviews.h"
#include "project/project.h"

#include <stdatomic.h>

typedef struct {
    LlmCache cache;
    fire_project *project;
    const Reviews *reviews;
    GHashTable *rows;         /* From an id to one of `reviews`. */
    _Atomic int64_t erasures; /* When a question last had to be asked. */
} ProjectLlmCache;

/** `reviews` is NULL, or a fit's, which the project may not hold yet. `answers` must not move. */
void project_llm_cache_init(ProjectLlmCache *answers, fire_project *project,
                            const Reviews *reviews);
void project_llm_cache_clear(ProjectLlmCache *answers);
