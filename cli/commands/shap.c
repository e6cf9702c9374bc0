#include "cli/ask.h"
#include "cli/terminal.h"

#include "cli/meter.h"

enum { SHOWN = 5 };

static void show_output(size_t row, const json_t *answer, size_t output)
{
    const json_t *margins = json_object_get(answer, "margins"), *term;
    const json_t *all = json_array_get(json_object_get(answer, "contributions"), output);
    const json_t *top = json_array_get(json_object_get(answer, "top"), output);
    size_t columns = json_array_size(all) - 1, t;
    double margin = json_number_value(json_array_get(margins, output));
    double bias = json_number_value(json_array_get(all, columns)), rest = margin - bias;

    say(BOLD, "Row %zu", row);
    if (json_array_size(margins) > 1)
        say(BOLD, ", output %zu", output);
    say(PLAIN, ": margin %.4f\n  %+9.4f  (bias)\n", margin, bias);
    json_array_foreach (top, t, term) {
        double contribution = json_number_at(term, "contribution");
        say(contribution > 0 ? GREEN : RED, "  %+9.4f", contribution);
        say(PLAIN, "  %s ", json_text_at(term, "column"));
        say(DIM, json_is_null(json_object_get(term, "value")) ? "is missing\n" : "= %g\n",
            json_number_at(term, "value"));
        rest -= contribution;
    }
    if (columns > SHOWN && json_array_size(top) == SHOWN)
        say(PLAIN, "  %+9.4f  (the other columns)\n", rest);
}

/* `rows` counts them, and is NULL under --json. */
static bool show_row(void *rows, const char *line)
{
    meter_clear();
    if (!rows)
        return say_json_text(line);
    g_autoptr(json_t) answer = json_loads(line, JSON_DECODE_INT_AS_REAL, NULL);
    size_t row = ++*(size_t *)rows;
    for (size_t o = 0; o < json_array_size(json_object_get(answer, "margins")); o++)
        show_output(row, answer, o);
    return !ferror(stdout);
}

static bool run(const Call *call, fire_error **err)
{
    bool as_json = options_switch(call->options, OPT_JSON);
    size_t rows = 0;
    fire_options_set_rows(call->options, show_row, as_json ? NULL : &rows);
    json_t *arguments = json_pack("{so so si}", "booster",
                                  paths_to_json((const char *[]){call->arguments[0], NULL}), "rows",
                                  paths_to_json(call->arguments + 1), "top", as_json ? 0 : SHOWN);
    g_autoptr(json_t) rest = ask(call, NULL, "shap", arguments, err);
    return rest != NULL;
}

const Command shap_command = {
    .name = "shap",
    .arguments = "BOOSTER ROWS",
    .least = 2,
    .most = 2,
    .summary = "Give exact SHAP values for any XGBoost tree model",
    .examples = "  fire shap model.json rows.csv\n"
                "  fire shap model.ubj rows.parquet --json > contributions.jsonl\n",
    .use = FOR_SHAP,
    .run = run,
};
