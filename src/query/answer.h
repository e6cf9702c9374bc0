/* What a question gives. Explanations stay as they are until somebody needs their JSON values,
 * since most callers want only the text. */
#pragma once

#include "explain/explanation.h"

/** One part is set, or none after a failure. */
typedef struct {
    json_t *value;
    Explanation *explanation;
    GPtrArray *explanations;
} Answer;

static inline bool answer_is_given(Answer answer)
{
    return answer.value || answer.explanation || answer.explanations;
}

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/** A new reference; NULL after a failure. */
json_t *answer_to_json(Answer answer);

/** As json_to_line. */
char *answer_to_line(Answer answer);
