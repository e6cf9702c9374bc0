#include "cli/ask.h"
#include "cli/terminal.h"

static void show_erased(const json_t *counts)
{
    if (json_number_at(counts, "erased_before") > 0)
        say(PLAIN, "Left out, because they were erased from this project: %.0f.\n",
            json_number_at(counts, "erased_before"));
}

static void show_reviews(const json_t *counts)
{
    say(PLAIN, "Reviews added: %.0f", json_number_at(counts, "added"));
    if (json_number_at(counts, "replaced") > 0)
        say(PLAIN, ", replacing %.0f", json_number_at(counts, "replaced"));
    say(PLAIN, ".\n");
    show_erased(counts);
    if (json_number_at(counts, "outdated") > 0)
        say(PLAIN, "Left out, because the project has a later version: %.0f.\n",
            json_number_at(counts, "outdated"));
}

static void show_events(const json_t *counts)
{
    say(PLAIN, "Events added: %.0f.\n", json_number_at(counts, "added"));
    if (json_number_at(counts, "known") > 0)
        say(PLAIN, "Left out, because the project has them already: %.0f.\n",
            json_number_at(counts, "known"));
    show_erased(counts);
}

static void show_counts(const json_t *counts, bool with_reviews)
{
    const json_t *events = json_object_get(counts, "events"),
                 *catalog = json_object_get(counts, "catalog");
    if (with_reviews)
        show_reviews(counts);
    if (events)
        show_events(events);
    if (catalog)
        say(PLAIN, "Catalog items added or changed: %.0f, with %.0f as they were.\n",
            json_number_at(catalog, "changed"), json_number_at(catalog, "unchanged"));
}

static bool run(const Call *call, fire_error **err)
{
    g_autoptr(json_t) counts =
        ask(call, call->arguments[0], "add",
            json_pack("{so}", "files", paths_to_json(call->arguments + 1)), err);
    if (!counts)
        return false;

    if (options_switch(call->options, OPT_JSON))
        say_json(counts);
    else
        show_counts(counts, call->count > 1);
    return true;
}

const Command add_command = {
    .name = "add",
    .arguments = "PROJECT [FILE...]",
    .least = 1,
    .most = ANY_NUMBER,
    .summary = "Add reviews, events or catalog items, without retraining",
    .examples = "  fire add shop.fire today.csv\n"
                "  fire add shop.fire --events orders.csv --catalog stock.csv\n",
    .use = FOR_ADD,
    .run = run,
};
