#include "cli/ask.h"
#include "cli/meter.h"
#include "cli/show.h"
#include "cli/terminal.h"

static bool explain_one(const Call *call, fire_error **err)
{
    const char *user = call->count == 3 ? call->arguments[1] : NULL;
    json_t *pair = json_pack("{ss? ss}", "user", user, "item", call->arguments[call->count - 1]);
    g_autoptr(json_t) explanation = ask(call, call->arguments[0], "explain", pair, err);
    if (!explanation)
        return false;

    if (options_switch(call->options, OPT_JSON)) {
        say_json(explanation);
    } else {
        show_needs(explanation);
        show_explanation(explanation);
    }
    return true;
}

typedef struct {
    bool as_json;
    size_t done, unknown;
} PairCounts;

/* A quote inside a JSON string is escaped, so the pattern can only be the key. */
static bool show_row(void *data, const char *line)
{
    PairCounts *counts = data;
    bool unknown = strstr(line, ", \"error\": ") != NULL;
    counts->unknown += unknown;
    counts->done++;
    meter_clear();
    if (counts->as_json)
        return say_json_text(line);

    g_autoptr(json_t) answer = json_loads(line, 0, NULL);
    if (counts->done == 1)
        show_needs(answer);
    if (unknown)
        say(RED, "No answer: %s.\n", json_text_at(answer, "error"));
    else
        show_explanation(answer);
    say(PLAIN, "\n");
    return true;
}

static bool run(const Call *call, fire_error **err)
{
    const char *file = options_text(call->options, OPT_PAIRS);
    if (!file == (call->count == 1))
        return fail(err, FIRE_BAD_INPUT, "give either [USER] ITEM or --pairs FILE");
    if (!file)
        return explain_one(call, err);

    PairCounts counts = {options_switch(call->options, OPT_JSON)};
    fire_options_set_rows(call->options, show_row, &counts);
    g_autoptr(json_t) rest =
        ask(call, call->arguments[0], "pairs", json_pack("{ss}", "file", file), err);
    return rest &&
           (counts.unknown == 0 ||
            fail(err, FIRE_NOT_FOUND, "in %zu of %zu pairs the project knows neither user nor item",
                 counts.unknown, counts.done));
}

const Command explain_command = {
    .name = "explain",
    .arguments = "PROJECT [USER] ITEM",
    .least = 1,
    .most = 3,
    .summary = "Predict what a user will think of an item, and say why",
    .examples = "  fire explain shop.fire u1 h1\n"
                "  fire explain shop.fire h1 --needs \"quiet, good breakfast\"\n"
                "  fire explain shop.fire u1 h1 --versus h2\n"
                "  fire explain shop.fire u1 h1 --what-if breakfast=good\n"
                "  fire explain shop.fire --pairs pairs.csv --json\n",
    .use = FOR_EXPLAIN,
    .run = run,
};
