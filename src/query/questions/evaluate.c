/* The report of docs/evaluation.md. "tables" adds its figures as the terminal shows them. */
#include "evaluate/evaluate.h"
#include "evaluate/report/page.h"
#include "evaluate/report/tables.h"
#include "project/project.h"
#include "query/question.h"

/* Before minutes of work; and a slip of the hand must not replace the project. */
static bool check_page(const char *path, fire_error **err)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail(err, FIRE_BAD_INPUT, "cannot write %s: there is no folder %s", path, folder);
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           g_regex_match_simple("\\.html?$", path, G_REGEX_CASELESS, 0) ||
           fail(err, FIRE_BAD_INPUT, "--html would replace %s, which is not an .html file", path);
}

static bool write_page(const fire_project *project, const json_t *report,
                       const fire_options *options, fire_error **err)
{
    const char *subject = options_text(options, OPT_OUTPUTS);
    subject = subject ? subject : project ? project_path(project) : "the human check";
    g_autofree char *title = g_filename_display_basename(subject);
    g_autofree char *page = page_of(report, title);
    g_autoptr(GError) problem = NULL;
    return g_file_set_contents(options_text(options, OPT_HTML), page, -1, &problem) ||
           fail(err, FIRE_IO, "%s", problem->message);
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *page = options_text(options, OPT_HTML);
    g_autoptr(json_t) report =
        !page || check_page(page, err) ? evaluate(project, options, err) : NULL;
    if (!report || (page && !options_switch(options, OPT_DRY_RUN) &&
                    !write_page(project, report, options, err)))
        return NULL;
    if (json_flag_at(arguments, "tables")) {
        g_autofree char *caption = tables_caption(report);
        json_object_update_new(
            report, json_pack("{ss? so}", "caption", caption, "tables", tables_of(report)));
    }
    return g_steal_pointer(&report);
}

const Question evaluate_question = {
    "evaluate", run, FOR_EVALUATE, {{"tables", ARGUMENT_JSON}}, PROJECT_OPTIONAL};
