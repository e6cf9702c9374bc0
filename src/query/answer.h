/* What a question gives. A list stays an array of explanations until somebody needs its JSON
 * values, since most callers want only the text. */
#pragma once

#include "base/json.h"

/** One of the two is set, or neither after a failure. */
typedef struct {
    json_t *value;
    GPtrArray *explanations;
} Answer;

static inline bool answer_is_given(Answer answer)
{
    return answer.value || answer.explanations;
}

void answer_clear(Answer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/** A new reference; NULL after a failure. */
json_t *answer_to_json(Answer answer);

/** As json_to_line. */
char *answer_to_line(Answer answer);
