/* The file that `insights` writes with --html or -o, for a caller that has no disk here. */
#include "insights/report/report.h"
#include "insights/report/sheets.h"
#include "query/question.h"

#include <glib/gstdio.h>

static GBytes *workbook_of(const json_t *answer, fire_error **err)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *folder = g_dir_make_tmp("fire-XXXXXX", &problem);
    if (!folder)
        return fail_null(err, FIRE_IO, "%s", problem->message);
    g_autofree char *path = g_build_filename(folder, "insights.xlsx", NULL);
    char *bytes = NULL;
    size_t size = 0;
    bool ok = insights_write_sheets(answer, path, err) &&
              (g_file_get_contents(path, &bytes, &size, &problem) ||
               fail(err, FIRE_IO, "%s", problem->message));
    g_remove(path);
    g_rmdir(folder);
    return ok ? g_bytes_new_take(bytes, size) : NULL;
}

static GBytes *page_of(const json_t *answer)
{
    char *page = insights_report(answer);
    return g_bytes_new_take(page, strlen(page));
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    bool as_page = json_text_is(arguments, "format", "html");
    if (!as_page && !json_text_is(arguments, "format", "xlsx"))
        return fail_null(err, FIRE_BAD_INPUT, "the format is \"%s\", expected html or xlsx",
                         json_text_at(arguments, "format"));
    g_autoptr(json_t) input = json_pack("{ss?}", "item", json_text_at(arguments, "item"));
    g_autoptr(json_t) answer = question_ask(project, "insights", input, options, err).value;
    g_autoptr(GBytes) file = !answer ? NULL : as_page ? page_of(answer) : workbook_of(answer, err);
    if (!file)
        return NULL;
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    return json_pack("{ss ss}", "media_type",
                     as_page ? "text/html"
                             : "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
                     "base64", base64);
}

const Question report_question = {
    "report", run, FOR_INSIGHTS, {{"format", .required = true}, {"item"}}};
