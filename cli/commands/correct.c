#include "cli/ask.h"
#include "cli/terminal.h"

#define ARGUMENTS \
    "PROJECT [rename ASPECT NAME | merge ASPECT INTO | hide ASPECT | show ASPECT | undo NUMBER]"

static bool is_well_formed(const Call *call)
{
    static const char *const of_two[] = {"rename", "merge", NULL};
    static const char *const of_one[] = {"hide", "show", "undo", NULL};
    return call->count == 1 || (call->count == 3 && g_strv_contains(of_one, call->arguments[1])) ||
           (call->count == 4 && g_strv_contains(of_two, call->arguments[1]));
}

static bool is_merge(const json_t *correction)
{
    return json_text_is(correction, "action", "merge");
}

static void show(const Call *call, const json_t *correction, const char *status)
{
    if (options_switch(call->options, OPT_JSON)) {
        say_json(correction);
        return;
    }
    say(PLAIN, "%.0f  %s \"%s\"", json_number_at(correction, "number"),
        json_text_at(correction, "action"), json_text_at(correction, "aspect"));
    if (json_text_at(correction, "to"))
        say(PLAIN, " %s \"%s\"", is_merge(correction) ? "into" : "to",
            json_text_at(correction, "to"));
    say(DIM, "  (%s)\n", status);
}

static const char *status_of(const json_t *correction)
{
    if (json_flag_at(correction, "applied"))
        return "in effect";
    return is_merge(correction) ? "waits for the next `fire fit`" : "matches no aspect now";
}

static json_t *arguments_of(const Call *call, bool undoing)
{
    const char *const *words = call->arguments;
    return call->count == 1 ? json_object()
                            : json_pack("{ss ss ss?}", "action", words[1],
                                        undoing ? "number" : "aspect", words[2], "to", words[3]);
}

static bool run(const Call *call, fire_error **err)
{
    if (!is_well_formed(call))
        return fail(err, FIRE_BAD_INPUT, "usage: fire correct " ARGUMENTS);
    bool undoing = g_strcmp0(call->arguments[1], "undo") == 0;
    g_autoptr(json_t) answer =
        ask(call, call->arguments[0], "correct", arguments_of(call, undoing), err);
    if (!answer)
        return false;

    if (undoing)
        show(call, answer, is_merge(answer) ? "undone from the next `fire fit`" : "undone");
    else if (json_is_object(answer))
        show(call, answer, status_of(answer));
    else if (json_array_size(answer) == 0)
        remark(PLAIN, "There are no corrections; see `fire correct --help`.\n");
    for (size_t c = 0; c < json_array_size(answer); c++)
        show(call, json_array_get(answer, c), status_of(json_array_get(answer, c)));
    return true;
}

const Command correct_command = {
    .name = "correct",
    .arguments = ARGUMENTS,
    .least = 1,
    .most = 4,
    .summary = "Rename, merge or hide an aspect, in a way that survives a refit",
    .examples = "  fire correct shop.fire rename desk reception\n"
                "  fire correct shop.fire merge wifi internet\n"
                "  fire correct shop.fire hide trip\n"
                "  fire correct shop.fire                      lists the corrections\n"
                "  fire correct shop.fire undo 3\n",
    .use = FOR_CORRECT,
    .run = run,
};
