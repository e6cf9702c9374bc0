/* One pair, or an item alone. FIRE_NOT_FOUND if the project knows neither. */
#include "query/question.h"
#include "query/training_pairs.h"

static json_t *explain_in_training(fire_project *project, Ids ids, const fire_options *options,
                                   fire_error **err)
{
    g_autoptr(json_t) answers = explain_training_pairs(project, &ids, 1, options, err);
    json_t *answer = json_array_get(answers, 0);
    if (json_object_get(answer, "error"))
        return fail_null(err, FIRE_NOT_FOUND, "%s", json_text_at(answer, "error"));
    return json_incref(answer);
}

static Answer answer(fire_project *project, const json_t *arguments, const fire_options *options,
                     fire_error **err)
{
    Ids ids = {json_text_at(arguments, "user"), json_text_at(arguments, "item")};
    if (options_switch(options, OPT_TRAINING_ONLY))
        return (Answer){explain_in_training(project, ids, options, err)};
    return (Answer){.explanation = explain_one_pair(project, ids, options, err)};
}

const Question explain_question = {
    "explain", NULL, FOR_EXPLAIN, {{"user"}, {"item"}}, .answer = answer};
