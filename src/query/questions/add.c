/* Adds reviews: those of an array, or of files. */
#include "data/read.h"
#include "edit/changes.h"
#include "query/question.h"

static Reviews *read_files(fire_project *project, GStrv files, const fire_options *typed,
                           fire_error **err)
{
    g_autoptr(fire_options) options = options_copy(typed);
    if (!project_apply_saved_options(project, options, FOR_ADD, err))
        return NULL;
    return reviews_read((const char *const *)files, options, NULL, err);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const json_t *posted = json_object_get(arguments, "reviews");
    g_auto(GStrv) files = argument_paths(arguments, "files");
    if (!posted == !(files && *files))
        return fail_null(err, FIRE_BAD_INPUT, "give either an array of reviews or files");
    g_autoptr(Reviews) reviews =
        posted ? reviews_from_json(posted, err) : read_files(project, files, options, err);
    return reviews ? project_add(project, reviews, err) : NULL;
}

const Question add_question = {
    "add", run, FOR_ADD, {{"reviews", ARGUMENT_JSON}, {"files", ARGUMENT_TEXTS}}};
