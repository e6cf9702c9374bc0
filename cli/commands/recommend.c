#include "cli/ask.h"
#include "cli/meter.h"
#include "cli/show_list.h"
#include "cli/terminal.h"

static bool list_for_one(const Call *call, fire_error **err)
{
    json_t *arguments = json_pack("{ss? ss?}", "user", call->arguments[1], "file",
                                  options_text(call->options, OPT_ITEMS));
    g_autoptr(json_t) list = ask(call, call->arguments[0], "recommend", arguments, err);
    if (list)
        show_list(list, call->options);
    return list;
}

static bool show_row(void *options, const char *line)
{
    meter_clear();
    if (options_switch(options, OPT_JSON))
        return say_json_text(line);

    g_autoptr(json_t) entry = json_loads(line, 0, NULL);
    bool first = json_number_at(entry, "rank") == (double)options_integer(options, OPT_OFFSET) + 1;
    if (first)
        say(BOLD, "\nFor %s\n",
            json_text_at(entry, "user") ? json_text_at(entry, "user") : "a stranger");
    show_entry(entry, first, options);
    return !ferror(stdout);
}

static bool list_for_many(const Call *call, fire_error **err)
{
    fire_options *options = call->options;
    const char *path = options_text(options, OPT_OUTPUT);
    fire_options_set_rows(options, show_row, options);
    json_t *arguments = json_pack("{ss? ss? ss? ss?}", "users", call->arguments[1], "users_file",
                                  options_text(options, OPT_USERS), "file",
                                  options_text(options, OPT_ITEMS), "output", path);
    g_autoptr(json_t) written = ask(call, call->arguments[0], "lists", arguments, err);
    if (written && path && options_switch(options, OPT_JSON))
        say_json(written);
    else if (written && path)
        say(PLAIN, "Wrote %.0f rows for %.0f user%s to %s.\n", json_number_at(written, "rows"),
            json_number_at(written, "users"), json_number_at(written, "users") == 1 ? "" : "s",
            path);
    return written;
}

static bool run(const Call *call, fire_error **err)
{
    int many =
        options_given(call->options, OPT_USERS) + options_switch(call->options, OPT_ALL_USERS);
    bool one = call->arguments[1], to_file = options_given(call->options, OPT_OUTPUT);
    if (many + one > 1)
        return fail(err, FIRE_BAD_INPUT, "give only one of USER, --users FILE and --all-users");
    if (to_file && !many && !one)
        return fail(err, FIRE_BAD_INPUT, "-o needs a USER, --users FILE or --all-users");
    return (many || to_file ? list_for_many : list_for_one)(call, err);
}

const Command recommend_command = {
    .name = "recommend",
    .arguments = "PROJECT [USER]",
    .least = 1,
    .most = 2,
    .summary = "List the items that a user is likeliest to choose, each with its reason",
    .examples =
        "  fire recommend shop.fire u1\n"
        "  fire recommend shop.fire --history h3 --history h7 --filter 'price<100'\n"
        "  fire recommend shop.fire --needs \"quiet, good breakfast\" -n 3\n"
        "  fire recommend shop.fire u1 --items shortlist.txt --json\n"
        "  fire recommend shop.fire --all-users --brief -o lists.csv      or .jsonl, or .parquet\n",
    .use = FOR_RECOMMEND,
    .run = run,
};
