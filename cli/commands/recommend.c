#include "cli/ask.h"
#include "cli/show.h"
#include "cli/terminal.h"

static void show_page(const json_t *page, size_t offset)
{
    const json_t *first = json_array_get(page, 0);
    if (json_text_at(first, "user") && !json_flag_at(json_object_get(first, "known"), "user"))
        say(YELLOW, "Unknown user: these are the answers for a stranger.\n\n");
    show_needs(first);
    for (size_t at = 0; at < json_array_size(page); at++)
        show_recommendation(offset + at + 1, json_array_get(page, at));
}

static bool run(const Call *call, fire_error **err)
{
    json_t *arguments = json_pack("{ss? ss?}", "user", call->arguments[1], "file",
                                  options_text(call->options, OPT_ITEMS));
    g_autoptr(json_t) page = ask(call, call->arguments[0], "recommend", arguments, err);
    if (!page)
        return false;

    if (json_array_size(page) == 0)
        remark(YELLOW, "No item is left to recommend.\n");
    else if (options_switch(call->options, OPT_JSON))
        say_json_lines(page);
    else
        show_page(page, (size_t)options_integer(call->options, OPT_OFFSET));
    return true;
}

const Command recommend_command = {
    .name = "recommend",
    .arguments = "PROJECT [USER]",
    .least = 1,
    .most = 2,
    .summary = "List the best items that a user has not reviewed, each with its reason",
    .examples = "  fire recommend shop.fire u1\n"
                "  fire recommend shop.fire --needs \"quiet, good breakfast\" -n 3\n"
                "  fire recommend shop.fire u1 --items shortlist.txt --json\n",
    .use = FOR_RECOMMEND,
    .run = run,
};
