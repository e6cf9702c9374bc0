#include "query/answer.h"

#include "explain/explanation.h"

enum { USUAL_EXPLANATION_BYTES = 4096 };

void answer_clear(Answer *answer)
{
    json_decref(answer->value);
    g_clear_pointer(&answer->explanations, g_ptr_array_unref);
}

json_t *answer_to_json(Answer answer)
{
    if (!answer.explanations)
        return json_incref(answer.value);
    JsonWriter json = {0};
    explanations_write(&json, answer.explanations);
    return json.value;
}

char *answer_to_line(Answer answer)
{
    if (!answer.explanations)
        return json_to_line(answer.value);
    JsonWriter json = {
        g_string_sized_new((size_t)answer.explanations->len * USUAL_EXPLANATION_BYTES)};
    explanations_write(&json, answer.explanations);
    return g_string_free(json.line, FALSE);
}
