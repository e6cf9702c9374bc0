/* Which words stand for which topic, and for which of the LLM's wordings. */
#pragma once

#include "extract/llm/topics.h"

/** The words that may become cues: the commonest of the training reviews. */
typedef struct Vocabulary Vocabulary;

Vocabulary *vocabulary_new(const Reviews *reviews, const Topics *topics, Encoder *encoder,
                           fire_error **err);
void vocabulary_free(Vocabulary *vocabulary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Vocabulary, vocabulary_free)

/** Sets a new student's phrases, cues and wordings. */
void cues_learn(Student *student, const Lesson *lesson, const Topics *topics,
                const Vocabulary *vocabulary);
