#include "query/answer.h"

enum { USUAL_EXPLANATION_BYTES = 4096 };

void answer_clear(Answer *answer)
{
    json_decref(answer->value);
    explanation_free(answer->explanation);
    g_clear_pointer(&answer->explanations, g_ptr_array_unref);
}

static void write_answer(JsonWriter *json, Answer answer)
{
    if (answer.value)
        json_write_value(json, NULL, answer.value);
    if (answer.explanation)
        explanation_write(json, answer.explanation);
    if (!answer.explanations)
        return;
    json_begin_array(json, NULL);
    for (size_t e = 0; e < answer.explanations->len; e++)
        explanation_write(json, answer.explanations->pdata[e]);
    json_end_array(json);
}

json_t *answer_to_json(Answer answer)
{
    JsonWriter json = {0};
    write_answer(&json, answer);
    return json.value;
}

char *answer_to_line(Answer answer)
{
    size_t count = answer.explanations ? answer.explanations->len : 1;
    JsonWriter json = {g_string_sized_new(count * USUAL_EXPLANATION_BYTES)};
    write_answer(&json, answer);
    return g_string_free(json.line, FALSE);
}
