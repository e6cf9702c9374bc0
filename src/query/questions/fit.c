/* As fire_fit. */
#include "fit/fit.h"
#include "query/question.h"

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    g_auto(GStrv) files = argument_paths(arguments, "files");
    return project_fit(json_text_at(arguments, "output"), (const char *const *)files, options, err);
}

const Question fit_question = {
    "fit", run, FOR_FIT, {{"files", ARGUMENT_TEXTS}, {"output"}}, NO_PROJECT};
