/* The student's tones: a logistic regression on the words near a cue. */
#pragma once

#include "extract/llm/student.h"

/** Sets the student's weights and signals. Its cues must be there. */
void tone_classifier_learn(Student *student, const Lesson *lesson);

/** How a whole review's words are usually rated. */
float tone_of_review(const Student *student, const GArray *terms);

/** From -1 to 1, of the cue at `place`. */
float tone_at(const Student *student, const GArray *terms, size_t place, float mood);
