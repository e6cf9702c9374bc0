#include "cli/ask.h"
#include "cli/terminal.h"

static bool run(const Call *call, fire_error **err)
{
    const char *path = options_text(call->options, OPT_OUTPUT);
    if (!path)
        return fail(err, FIRE_BAD_INPUT, "name the file to write, as in -o mentions.csv");

    json_t *arguments =
        json_pack("{so ss}", "files", paths_to_json(call->arguments), "output", path);
    g_autoptr(json_t) written = ask(call, NULL, "tag", arguments, err);
    if (!written)
        return false;

    if (options_switch(call->options, OPT_JSON))
        say_json(written);
    else
        say(PLAIN, "Wrote %.0f mentions from %.0f reviews to %s.\n",
            json_number_at(written, "rows"), json_number_at(written, "reviews"), path);
    return true;
}

const Command tag_command = {
    .name = "tag",
    .arguments = "FILE... -o FILE",
    .least = 1,
    .most = ANY_NUMBER,
    .summary = "Write what each review praises and faults, with no project",
    .examples = "  fire tag reviews.csv -o mentions.csv                or .jsonl, or .parquet\n"
                "  fire fit reviews.csv -o shop.fire --mentions mentions.csv\n",
    .use = FOR_TAG,
    .run = run,
};
