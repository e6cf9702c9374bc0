#include "cli/ask.h"
#include "cli/terminal.h"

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

static int text_width(const json_t *cell)
{
    return (int)g_utf8_strlen(json_string_value(cell), -1);
}

static int column_width(const json_t *rows, size_t column)
{
    int width = 0;
    for (size_t r = 0; r < json_array_size(rows); r++)
        width = MAX(width, text_width(json_array_get(json_array_get(rows, r), column)));
    return width;
}

static void show_table(const json_t *table)
{
    const json_t *rows = json_object_get(table, "rows");
    say(BOLD, "\n%s\n", json_text_at(table, "title"));
    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        for (size_t c = 0; c < json_array_size(row); c++) {
            const json_t *cell = json_array_get(row, c);
            int spare = column_width(rows, c) - text_width(cell);
            say(r == 0 ? DIM : PLAIN, "  %*s%s%*s", c > 0 ? spare : 0, "", json_string_value(cell),
                c > 0 ? 0 : spare, "");
        }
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
    const char *caption = json_text_at(report, "caption");
    if (caption)
        say_wrapped(PLAIN, 0, caption);
    const json_t *tables = json_object_get(report, "tables");
    for (size_t t = 0; t < json_array_size(tables); t++)
        show_table(json_array_get(tables, t));
    if (json_object_get(report, "missing"))
        show_missing(json_object_get(report, "missing"));
    if (json_object_get(report, "llm"))
        say(PLAIN, "%sLLM: %s\n", caption ? "\n" : "",
            json_text_at(json_object_get(report, "llm"), "summary"));
}

static bool run(const Call *call, fire_error **err)
{
    bool as_json = options_switch(call->options, OPT_JSON);
    g_autoptr(json_t) report = ask(call, call->arguments[0], "evaluate",
                                   json_pack("{sb so}", "tables", !as_json, "folds",
                                             paths_to_json(call->arguments + MIN(call->count, 1))),
                                   err);
    if (report)
        (as_json ? say_json : show_report)(report);
    return report != NULL;
}

const Command evaluate_command = {
    .name = "evaluate",
    .arguments = "[PROJECT...]",
    .most = ANY_NUMBER,
    .summary = "Measure predictions and explanations on held-out reviews",
    .examples =
        "  fire evaluate shop.fire --html report.html\n"
        "  fire evaluate shop.fire --llm MODEL --sample 200 --max-cost 1\n"
        "  fire evaluate shop.fire --outputs peter.jsonl --outputs svd.csv --latex tables.tex\n"
        "  fire evaluate fold1.fire fold2.fire fold3.fire --csv figures.csv\n"
        "  fire evaluate --outputs generated.txt\n"
        "  fire evaluate shop.fire --blank-sheet sheet.csv\n"
        "  fire evaluate --filled-sheet first.csv --filled-sheet second.csv\n",
    .use = FOR_EVALUATE,
    .run = run,
};
