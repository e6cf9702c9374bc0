#include "evaluate/report/latex.h"

#include "evaluate/report/tables.h"

/* A bracket or a star that opens a row would be read as an argument of the \\ before it. */
static const char *const escapes[128] = {
    ['#'] = "\\#",
    ['$'] = "\\$",
    ['%'] = "\\%",
    ['&'] = "\\&",
    ['_'] = "\\_",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['['] = "{[}",
    ['*'] = "{*}",
    ['\\'] = "\\textbackslash{}",
    ['~'] = "\\textasciitilde{}",
    ['^'] = "\\textasciicircum{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
};

static void add_text(GString *latex, const char *text)
{
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        if (*c < G_N_ELEMENTS(escapes) && escapes[*c])
            g_string_append(latex, escapes[*c]);
        else
            g_string_append_c(latex, g_ascii_iscntrl(*c) ? ' ' : (char)*c);
}

/* In math mode, for true minus signs. */
static void add_figure(GString *latex, const char *text)
{
    g_autoptr(GString) figure = g_string_new(text);
    g_string_replace(figure, "±", "\\pm", 0);
    g_string_replace(figure, " [", "\\ [", 0);
    if (figure->len > 0)
        g_string_append_printf(latex, "$%s$", figure->str);
}

static void add_row(GString *latex, const json_t *row, bool heading)
{
    for (size_t c = 0; c < json_array_size(row); c++) {
        g_string_append(latex, c == 0 ? "    " : " & ");
        (heading || c == 0 ? add_text : add_figure)(latex,
                                                    json_string_value(json_array_get(row, c)));
    }
    g_string_append(latex, heading ? " \\\\\n    \\midrule\n" : " \\\\\n");
}

static void add_table(GString *latex, const json_t *table)
{
    const json_t *rows = json_object_get(table, "rows");
    g_autofree char *columns = g_strnfill(json_array_size(json_array_get(rows, 0)) - 1, 'r');
    g_autofree char *caption =
        g_strdup_printf("%s. %s", json_text_at(table, "title"), json_text_at(table, "note"));
    g_string_append(latex, "\n\\begin{table*}\n  \\centering\\small\n  \\caption{");
    add_text(latex, caption);
    g_string_append_printf(latex, "}\n  \\label{tab:fire-%s}\n", json_text_at(table, "id"));
    g_string_append_printf(latex, "  \\begin{tabular}{l%s}\n    \\toprule\n", columns);
    for (size_t r = 0; r < json_array_size(rows); r++)
        add_row(latex, json_array_get(rows, r), r == 0);
    g_string_append(latex, "    \\bottomrule\n  \\end{tabular}\n\\end{table*}\n");
}

char *latex_of(const json_t *report)
{
    GString *latex = g_string_new("% Needs \\usepackage{booktabs}.\n");
    g_autofree char *caption = tables_caption(report);
    if (caption)
        g_string_append_printf(latex, "%% %s\n", caption);
    g_autoptr(json_t) tables = tables_of(report);
    for (size_t t = 0; t < json_array_size(tables); t++)
        add_table(latex, json_array_get(tables, t));
    return g_string_free_and_steal(latex);
}
