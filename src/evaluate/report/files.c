#include "evaluate/report/files.h"

#include "evaluate/report/latex.h"
#include "evaluate/report/page.h"
#include "evaluate/report/report.h"
#include "evaluate/report/systems.h"
#include "table/writer.h"

static bool check_file(const fire_options *options, Option option, const char *pattern,
                       const char *kind, fire_error **err)
{
    const char *path = options_text(options, option);
    if (!path)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail(err, FIRE_BAD_INPUT, "cannot write %s: there is no folder %s", path, folder);
    if (g_regex_match_simple(pattern, path, G_REGEX_CASELESS, 0))
        return true;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(err, FIRE_BAD_INPUT, "--%s would replace %s, which is not %s file",
                    option_specs[option].name, path, kind);
    return option != OPT_CSV ||
           fail(err, FIRE_BAD_INPUT, "--csv is \"%s\", expected %s file", path, kind);
}

bool report_files_check(const fire_options *options, fire_error **err)
{
    return check_file(options, OPT_HTML, "\\.html?$", "an .html", err) &&
           check_file(options, OPT_CSV, "\\.csv$", "a .csv", err) &&
           check_file(options, OPT_LATEX, "\\.tex$", "a .tex", err);
}

static bool write_figure(Writer *writer, const json_t *report, const char *system,
                         const char *measure, fire_error **err)
{
    Interval interval = report_interval(report, system, measure);
    Interval difference = report_difference(report, system, measure);
    const double cells[] = {report_get(report, system, measure),
                            interval.low,
                            interval.high,
                            report_deviation(report, system, measure),
                            difference.value,
                            difference.low,
                            difference.high};
    writer_text(writer, system);
    writer_text(writer, measure);
    for (size_t c = 0; c < G_N_ELEMENTS(cells); c++)
        writer_real(writer, (float)cells[c]);
    return writer_end_row(writer, err);
}

static bool write_csv(const json_t *report, const char *path, fire_error **err)
{
    static const Heading headings[] = {
        {"system"},
        {"measure"},
        {"value", CELL_REAL},
        {"low", CELL_REAL},
        {"high", CELL_REAL},
        {"deviation", CELL_REAL},
        {"difference", CELL_REAL},
        {"difference_low", CELL_REAL},
        {"difference_high", CELL_REAL},
    };
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    g_autoptr(GPtrArray) systems = systems_in_order(report);
    for (size_t s = 0; writer && s < systems->len; s++) {
        json_t *figures = json_object_get(json_object_get(report, "systems"), systems->pdata[s]);
        const char *measure = NULL;
        json_t *value = NULL;
        json_object_foreach (figures, measure, value)
            if (json_is_number(value) &&
                !write_figure(writer, report, systems->pdata[s], measure, err))
                return false;
    }
    return writer && writer_finish(writer, err);
}

/* Takes over `text`. */
static bool write_text(const char *path, char *text, fire_error **err)
{
    g_autofree char *owned = text;
    g_autoptr(GError) problem = NULL;
    return g_file_set_contents(path, owned, -1, &problem) ||
           fail(err, FIRE_IO, "%s", problem->message);
}

bool report_files_write(const json_t *report, const char *title, const fire_options *options,
                        fire_error **err)
{
    const char *html = options_text(options, OPT_HTML), *csv = options_text(options, OPT_CSV);
    const char *latex = options_text(options, OPT_LATEX);
    return (!html || write_text(html, page_of(report, title), err)) &&
           (!csv || write_csv(report, csv, err)) &&
           (!latex || write_text(latex, latex_of(report), err));
}
