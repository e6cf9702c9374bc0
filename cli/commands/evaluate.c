#include "evaluate/evaluate.h"

#include "cli/command.h"
#include "cli/meter.h"
#include "cli/terminal.h"
#include "evaluate/report/page.h"
#include "evaluate/report/tables.h"
#include "project/project.h"

static void show_verdict(const json_t *verdict)
{
    say_wrapped(BOLD, 0, json_text_at(verdict, "headline"));
    const json_t *findings = json_object_get(verdict, "findings");
    for (size_t f = 0; f < json_array_size(findings); f++) {
        const json_t *finding = json_array_get(findings, f);
        const json_t *good = json_object_get(finding, "good");
        say(PLAIN, "\n");
        say_wrapped(json_is_false(good) ? YELLOW : PLAIN, 2, json_text_at(finding, "text"));
    }
    say(PLAIN, "\n");
}

static int column_width(const json_t *rows, size_t column)
{
    size_t width = 0;
    for (size_t r = 0; r < json_array_size(rows); r++)
        width = MAX(width, json_string_length(json_array_get(json_array_get(rows, r), column)));
    return (int)width;
}

static void show_table(const json_t *table)
{
    const json_t *rows = json_object_get(table, "rows");
    say(BOLD, "\n%s\n", json_text_at(table, "title"));
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        for (size_t c = 0; c < json_array_size(row); c++)
            say(r == 0 ? DIM : PLAIN, "  %*s", (c == 0 ? -1 : 1) * column_width(rows, c),
                json_string_value(json_array_get(row, c)));
        say(PLAIN, "\n");
    }
    say_wrapped(DIM, 2, json_text_at(table, "note"));
}

static void show_missing(json_t *missing)
{
    say(BOLD, "\nNot measured\n");
    const char *measure = NULL;
    json_t *reason = NULL;
    json_object_foreach (missing, measure, reason)
        say(PLAIN, "  %s: %s\n", measure, json_string_value(reason));
}

static void show_report(const json_t *report)
{
    if (json_object_get(report, "verdict"))
        show_verdict(json_object_get(report, "verdict"));
    g_autofree char *caption = tables_caption(report);
    if (caption)
        say_wrapped(PLAIN, 0, caption);
    g_autoptr(json_t) tables = tables_of(report);
    for (size_t t = 0; t < json_array_size(tables); t++)
        show_table(json_array_get(tables, t));
    if (json_object_get(report, "missing"))
        show_missing(json_object_get(report, "missing"));
    if (json_object_get(report, "llm"))
        say(PLAIN, "%sLLM: %s\n", caption ? "\n" : "",
            json_text_at(json_object_get(report, "llm"), "summary"));
}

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

static bool write_page(const Call *call, const json_t *report, fire_error **err)
{
    const char *subject = options_text(call->options, OPT_OUTPUTS);
    subject = subject ? subject : call->count ? call->arguments[0] : "the human check";
    g_autofree char *title = g_filename_display_basename(subject);
    g_autofree char *page = page_of(report, title);
    g_autoptr(GError) problem = NULL;
    return g_file_set_contents(options_text(call->options, OPT_HTML), page, -1, &problem) ||
           fail(err, FIRE_IO, "%s", problem->message);
}

static bool run(const Call *call, fire_error **err)
{
    const char *page = options_text(call->options, OPT_HTML);
    if (page && !check_page(page, err))
        return false;
    const char *path = call->arguments[0];
    g_autoptr(fire_project) project = path ? fire_open(path, call->options, err) : NULL;
    if (path && !project)
        return false;
    g_autoptr(json_t) report = evaluate(project, call->options, err);
    if (!report)
        return false;

    meter_clear();
    if (options_switch(call->options, OPT_JSON))
        say_json(report);
    else
        show_report(report);
    return !page || options_switch(call->options, OPT_DRY_RUN) || write_page(call, report, err);
}

const Command evaluate_command = {
    .name = "evaluate",
    .arguments = "[PROJECT]",
    .most = 1,
    .summary = "Measure predictions and explanations on held-out reviews",
    .examples = "  fire evaluate shop.fire --html report.html\n"
                "  fire evaluate shop.fire --llm gpt-4.1-mini --sample 200 --max-cost 1\n"
                "  fire evaluate --outputs generated.txt\n"
                "  fire evaluate shop.fire --blank-sheet sheet.csv\n"
                "  fire evaluate --filled-sheet first.csv --filled-sheet second.csv\n",
    .use = FOR_EVALUATE,
    .run = run,
};
