/* The aspects, or those in one user's or one item's profile. */
#include "project/view.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *user = json_text_at(arguments, "user"), *item = json_text_at(arguments, "item");
    if (user && item)
        return fail_null(err, FIRE_BAD_INPUT, "give --user or --item, not both");
    if (user || item) {
        g_autoptr(json_t) input = json_copy((json_t *)arguments);
        g_autoptr(json_t) profile =
            question_ask(project, user ? "user" : "item", input, options, err).value;
        return json_incref(json_object_get(profile, "aspects"));
    }
    g_autoptr(View) view = view_open(project, err);
    return view ? aspects_to_json(view_explainer(view)->aspects) : NULL;
}

const Question aspects_question = {"aspects", run, FOR_ASPECTS, {{"user"}, {"item"}}};
