#include "evaluate/report/files.h"

#include "base/report_file.h"
#include "evaluate/report/latex.h"
#include "evaluate/report/page.h"
#include "evaluate/report/report.h"
#include "evaluate/report/systems.h"
#include "table/writer.h"

bool report_files_check(const fire_options *options, fire_error **err)
{
    return report_file_check_html(options, err) &&
           report_file_check(options, OPT_CSV, "\\.csv$", "a .csv", err) &&
           report_file_check(options, OPT_LATEX, "\\.tex$", "a .tex", err);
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

bool report_files_write(const json_t *report, const char *title, const fire_options *options,
                        fire_error **err)
{
    const char *html = options_text(options, OPT_HTML), *csv = options_text(options, OPT_CSV);
    const char *latex = options_text(options, OPT_LATEX);
    return (!html || report_file_write(html, page_of(report, title), err)) &&
           (!csv || write_csv(report, csv, err)) &&
           (!latex || report_file_write(latex, latex_of(report), err));
}
