/* The report of docs/evaluation.md. "folds" has the paths of more projects to average over, and
 * "tables" adds the figures as the terminal shows them. */
#include "evaluate/evaluate.h"
#include "evaluate/folds.h"
#include "evaluate/report/files.h"
#include "evaluate/report/tables.h"
#include "project/project.h"
#include "query/question.h"

static json_t *report_of(fire_project *project, const json_t *arguments,
                         const fire_options *options, fire_error **err)
{
    g_auto(GStrv) folds = argument_paths(arguments, "folds");
    if (!folds || !*folds)
        return evaluate(project, options, err);
    return project ? evaluate_folds(project, (const char *const *)folds, options, err)
                   : fail_null(err, FIRE_BAD_INPUT, "\"folds\" follow an open project");
}

static bool write_files(const fire_project *project, const json_t *report,
                        const fire_options *options, fire_error **err)
{
    const char *subject = project ? project_path(project) : options_text(options, OPT_OUTPUTS);
    g_autofree char *title = g_filename_display_basename(subject ? subject : "the human check");
    return options_switch(options, OPT_DRY_RUN) || report_files_write(report, title, options, err);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    g_autoptr(json_t) report =
        report_files_check(options, err) ? report_of(project, arguments, options, err) : NULL;
    if (!report || !write_files(project, report, options, err))
        return NULL;
    if (json_flag_at(arguments, "tables")) {
        g_autofree char *caption = tables_caption(report);
        json_object_update_new(
            report, json_pack("{ss? so}", "caption", caption, "tables", tables_of(report)));
    }
    return g_steal_pointer(&report);
}

const Question evaluate_question = {"evaluate",
                                    run,
                                    FOR_EVALUATE,
                                    {{"folds", ARGUMENT_TEXTS}, {"tables", ARGUMENT_JSON}},
                                    PROJECT_OPTIONAL};
