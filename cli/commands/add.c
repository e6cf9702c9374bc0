#include "cli/ask.h"
#include "cli/terminal.h"

static void show_counts(const json_t *counts)
{
    say(PLAIN, "Reviews added: %.0f", json_number_at(counts, "added"));
    if (json_number_at(counts, "replaced") > 0)
        say(PLAIN, ", replacing %.0f", json_number_at(counts, "replaced"));
    say(PLAIN, ".\n");
    if (json_number_at(counts, "erased_before") > 0)
        say(PLAIN, "Left out, because they were erased from this project: %.0f.\n",
            json_number_at(counts, "erased_before"));
    if (json_number_at(counts, "outdated") > 0)
        say(PLAIN, "Left out, because the project has a later version: %.0f.\n",
            json_number_at(counts, "outdated"));
}

static bool run(const Call *call, fire_error **err)
{
    g_autoptr(json_t) counts =
        ask(call, call->arguments[0], "add",
            json_pack("{so}", "files", paths_to_json(call->arguments + 1)), err);
    if (!counts)
        return false;

    (options_switch(call->options, OPT_JSON) ? say_json : show_counts)(counts);
    return true;
}

const Command add_command = {
    .name = "add",
    .arguments = "PROJECT FILE...",
    .least = 2,
    .most = ANY_NUMBER,
    .summary = "Add new reviews, without retraining",
    .examples = "  fire add shop.fire today.csv\n",
    .use = FOR_ADD,
    .run = run,
};
