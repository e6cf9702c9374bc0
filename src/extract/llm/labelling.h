/* How a student finds the mentions of one review. */
#pragma once

#include "extract/llm/student.h"

/** Adds the review's mentions, but does not end it. `terms` is scratch space from passage_new. */
bool student_label(const Student *student, const Review *review, GArray *terms, Mentions *mentions,
                   fire_error **err);
