#include "cli/ask.h"
#include "cli/terminal.h"

static void show_erasure(const json_t *erasure)
{
    say(PLAIN, "Reviews erased: %.0f.\n", json_number_at(erasure, "erased"));
    if (json_object_get(erasure, "events"))
        say(PLAIN, "Events erased: %.0f.\n", json_number_at(erasure, "events"));
    say(PLAIN, "%s\n", json_text_at(erasure, "note"));
}

static bool run(const Call *call, fire_error **err)
{
    const char *user = options_text(call->options, OPT_USER);
    const char *item = options_text(call->options, OPT_ITEM);
    const char *review = options_text(call->options, OPT_REVIEW);
    if (!user && !item && !review)
        return fail(err, FIRE_BAD_INPUT, "give --user ID, --item ID or --review ID");

    g_autoptr(json_t) erasure =
        ask(call, call->arguments[0], "erase",
            json_pack("{ss* ss* ss*}", "user", user, "item", item, "review", review), err);
    if (!erasure)
        return false;

    if (options_switch(call->options, OPT_JSON))
        say_json(erasure);
    else
        show_erasure(erasure);
    return true;
}

const Command erase_command = {
    .name = "erase",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "Erase a user, an item or one review, for good",
    .examples = "  fire erase shop.fire --user u17\n"
                "  fire erase shop.fire --user u17 --item h42\n"
                "  fire erase shop.fire --review 88213\n",
    .use = FOR_ERASE,
    .run = run,
};
