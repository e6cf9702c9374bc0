/* Makes or undoes a correction of the aspects; with no action, lists them. */
#include "edit/correct.h"
#include "query/question.h"

static bool is_among(const char *action, const char *first, const char *second)
{
    return action && g_strv_contains((const char *[]){first, second, NULL}, action);
}

static json_t *run(fire_project *project, const json_t *arguments,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    const char *action = json_text_at(arguments, "action"),
               *aspect = json_text_at(arguments, "aspect");
    const char *to = json_text_at(arguments, "to"), *number = json_text_at(arguments, "number");
    if (!action && json_object_size(arguments) == 0)
        return project_corrections(project, err);
    if ((!action || is_among(action, "undo", NULL)) && number && !aspect && !to)
        return project_undo(project, number, err);
    if (aspect && !number && is_among(action, "rename", "merge"))
        return project_correct(project, action, aspect, to ? to : "", err);
    if (aspect && !number && !to && is_among(action, "hide", "show"))
        return project_correct(project, action, aspect, NULL, err);
    return fail_null(
        err, FIRE_BAD_INPUT,
        "expected the action rename or merge, with an aspect and \"to\"; hide or show, with an aspect; or undo, with a number");
}

const Question correct_question = {
    "correct", run, FOR_CORRECT, {{"action"}, {"aspect"}, {"to"}, {"number"}}};
