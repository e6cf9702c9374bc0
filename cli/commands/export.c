#include "cli/ask.h"
#include "cli/terminal.h"

static bool run(const Call *call, fire_error **err)
{
    const char *path = options_text(call->options, OPT_OUTPUT);
    if (!path)
        return fail(err, FIRE_BAD_INPUT, "name the file to write, as in -o mentions.csv");

    g_autoptr(json_t) written =
        ask(call, call->arguments[0], "export",
            json_pack("{ss ss}", "table", call->arguments[1], "output", path), err);
    if (!written)
        return false;

    if (options_switch(call->options, OPT_JSON))
        say_json(written);
    else if (json_object_get(written, "rows"))
        say(PLAIN, "Wrote %.0f rows to %s.\n", json_number_at(written, "rows"), path);
    else
        say(PLAIN, "Wrote %s.\n", path);
    return true;
}

const Command export_command = {
    .name = "export",
    .arguments = "PROJECT TABLE -o FILE",
    .least = 2,
    .most = 2,
    .summary = "Write the reviews, mentions, tuples, aspects, columns, predictions or booster",
    .examples = "  fire export shop.fire mentions -o mentions.csv      or .jsonl, or .parquet\n"
                "  fire export shop.fire booster -o booster.json       or .ubj\n",
    .use = FOR_EXPORT,
    .run = run,
};
