#include "cli/command.h"
#include "cli/meter.h"
#include "cli/terminal.h"
#include "data/read.h"
#include "edit/changes.h"

static void show_counts(const json_t *counts)
{
    say(PLAIN, "Reviews added: %.0f", json_number_at(counts, "added"));
    if (json_number_at(counts, "replaced") > 0)
        say(PLAIN, ", replacing %.0f", json_number_at(counts, "replaced"));
    say(PLAIN, ".\n");
    if (json_number_at(counts, "erased_before") > 0)
        say(PLAIN, "Left out, because they were erased from this project: %.0f.\n",
            json_number_at(counts, "erased_before"));
}

static bool run(const Call *call, fire_error **err)
{
    g_autoptr(fire_project) project = fire_open(call->arguments[0], call->options, err);
    if (!project || !project_apply_saved_options(project, call->options, FOR_ADD, err))
        return false;
    g_autoptr(Reviews) reviews = reviews_read(call->arguments + 1, call->options, NULL, err);
    g_autoptr(json_t) counts = reviews ? project_add(project, reviews, err) : NULL;
    if (!counts)
        return false;

    meter_clear();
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
