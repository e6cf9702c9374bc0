/* The topics that a student can give: the LLM's commonest, each standing for its synonyms too. */
#pragma once

#include "extract/llm/student.h"

typedef struct {
    StringTable *names; /* The commonest first. */
    float *vectors;     /* [topic][width] */
    size_t width;
    uint32_t *of_phrase; /* For each of the mentions' phrases, its topic or NO_STRING. */
} Topics;

/** Topics come from the lesson. `of_phrase` also covers the reviews in `others`, an array of
 *  uint32_t. */
Topics *topics_find(const Lesson *lesson, const GArray *others, Encoder *encoder, fire_error **err);
void topics_free(Topics *topics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Topics, topics_free)

/** The topic nearest a unit vector, or NO_STRING if there are none. Sets *cosine. */
uint32_t topics_nearest(const Topics *topics, const float *vector, float *cosine);
