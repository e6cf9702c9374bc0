/* What the project holds now. It loads the model, so it also tells whether it can answer. */
#include "project/view.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments G_GNUC_UNUSED,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    g_autoptr(json_t) summary = view ? view_summary(view, err) : NULL;
    if (!summary)
        return NULL;
    static const char *const keys[] = {"generation", "method", "reviews", "users",
                                       "items",      "events", "catalog"};
    json_t *description = json_object();
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++)
        json_object_set(description, keys[k], json_object_get(summary, keys[k]));
    return description;
}

const Question project_question = {"project", run, NO_OPTIONS};
