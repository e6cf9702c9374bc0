#include "cli/ask.h"
#include "cli/show_list.h"

static bool run(const Call *call, fire_error **err)
{
    g_autoptr(json_t) list = ask(call, call->arguments[0], "similar",
                                 json_pack("{ss}", "item", call->arguments[1]), err);
    if (list)
        show_list(list, call->options);
    return list;
}

const Command similar_command = {
    .name = "similar",
    .arguments = "PROJECT ITEM",
    .least = 2,
    .most = 2,
    .summary = "List the items that go with one item, each with its reason",
    .examples = "  fire similar shop.fire h1\n"
                "  fire similar shop.fire h1 -n 4 --filter 'price<100' --brief --json\n",
    .use = FOR_SIMILAR,
    .run = run,
};
