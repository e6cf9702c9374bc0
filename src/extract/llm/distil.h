/* Distillation: an LLM reads a sample, and a student that learned from it labels the rest. */
#pragma once

#include "extract/llm/student.h"

/** Marks `size` training reviews with text, in `chosen`, which starts clear. Each item's positive,
 *  neutral and negative reviews take turns. A larger sample holds every smaller one. */
bool distil_choose(const Reviews *reviews, size_t size, bool *chosen, fire_error **err);

/** How a student did on sampled reviews that it had not learned from. A judgement is a review's
 *  tone on one topic. */
typedef struct {
    size_t reviews;
    size_t by_llm, by_student, by_both; /* Judgements. */
    size_t toned, same_tone;            /* Of those by both, where the LLM took a side. */
} Agreement;

/** Learns from the mentions of the training reviews that `read` marks. Unless `agreement` is NULL,
 *  a fifth of them first test a student of the others. */
Student *distil_learn(const Reviews *reviews, const Mentions *mentions, const bool *read,
                      Encoder *encoder, Agreement *agreement, fire_error **err);

/** The mentions of every review but those in PART_NONE: from `known` where `read` marks it, and
 *  else the student's. `known` and `read` may be NULL. */
Mentions *distil_label(const Student *student, const Reviews *reviews, const Mentions *known,
                       const bool *read, const fire_options *options, fire_error **err);
