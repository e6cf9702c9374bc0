#include "cli/ask.h"
#include "cli/show.h"
#include "cli/terminal.h"

#include <math.h>

enum { NAME_WIDTH = 24, PHRASES_SHOWN = 5 };

static void show_aspect(const json_t *aspect)
{
    const json_t *phrases = json_object_get(aspect, "phrases");
    say(DIM, "%4.0f  ", json_number_at(aspect, "aspect"));
    say_padded(BOLD, NAME_WIDTH, json_text_at(aspect, "name"));
    say(PLAIN, " %8.0f  ", json_number_at(aspect, "mentions"));
    for (size_t p = 0; p < MIN(json_array_size(phrases), PHRASES_SHOWN); p++)
        say(DIM, "%s%s", p ? ", " : "", json_string_value(json_array_get(phrases, p)));
    say(PLAIN, "\n");
}

static void show_aspects(const json_t *aspects, bool citable, const char *heading)
{
    for (size_t a = 0; a < json_array_size(aspects); a++) {
        const json_t *aspect = json_array_get(aspects, a);
        if (json_flag_at(aspect, "citable") != citable)
            continue;
        if (heading)
            say(PLAIN, "%s\n", g_steal_pointer(&heading));
        show_aspect(aspect);
    }
}

static void show_all(const json_t *aspects)
{
    show_aspects(aspects, true, "   #  Aspect                   Mentions  Phrases");
    show_aspects(aspects, false, "\nNever cited (the item itself, vague, or hidden):");
}

static void show_item_aspect(const json_t *aspect, const char *side, double scale)
{
    show_bar(json_text_at(aspect, "name"), json_number_at(aspect, "contribution"), scale);
    show_votes(aspect);
    if (json_number_at(aspect, "if_fixed") >= 0.005)
        say(YELLOW, "; %+.2f if fixed", json_number_at(aspect, "if_fixed"));
    say(PLAIN, "\n");
    if (side)
        show_quote("", json_text_at(json_object_get(aspect, side), "quote"));
}

static void show_item(const json_t *aspects)
{
    static const struct {
        const char *tone, *side, *heading;
    } groups[] = {{"praise", "praised", "Praised"},
                  {"fault", "faulted", "Faulted"},
                  {NULL, NULL, "No clear verdict"}};
    double scale = 0.2;
    for (size_t a = 0; a < json_array_size(aspects); a++)
        scale = fmax(scale, fabs(json_number_at(json_array_get(aspects, a), "contribution")));

    say(DIM, "Each bar is what the aspect adds to a stranger's score, beside an average item.\n");
    for (size_t g = 0; g < G_N_ELEMENTS(groups); g++)
        for (size_t a = 0, shown = 0; a < json_array_size(aspects); a++) {
            const json_t *aspect = json_array_get(aspects, a);
            if (!json_flag_at(aspect, "citable") || !json_text_is(aspect, "tone", groups[g].tone))
                continue;
            if (shown++ == 0)
                say(BOLD, "\n%s\n", groups[g].heading);
            show_item_aspect(aspect, groups[g].side, scale);
        }
}

static void show_user(const json_t *aspects)
{
    say(PLAIN, "%-*s Reviews  Share  Usual\n", NAME_WIDTH, "Aspect");
    for (size_t a = 0; a < json_array_size(aspects); a++) {
        const json_t *aspect = json_array_get(aspects, a);
        bool citable = json_flag_at(aspect, "citable");
        say_padded(citable ? BOLD : DIM, NAME_WIDTH, json_text_at(aspect, "name"));
        say(PLAIN, " %7.0f %5.0f%% %5.0f%%", json_number_at(aspect, "mentions"),
            100 * json_number_at(aspect, "share"), 100 * json_number_at(aspect, "usual_share"));
        if (!citable)
            say(DIM, "  never cited");
        else if (json_text_is(aspect, "link", "strong"))
            say(GREEN, "  cares about %s more than others do", json_text_at(aspect, "need"));
        say(PLAIN, "\n");
        show_quote("", json_text_at(aspect, "quote"));
    }
}

static bool run(const Call *call, fire_error **err)
{
    const char *user = options_text(call->options, OPT_USER);
    const char *item = options_text(call->options, OPT_ITEM);
    g_autoptr(json_t) aspects = ask(call, call->arguments[0], "aspects",
                                    json_pack("{ss* ss*}", "user", user, "item", item), err);
    if (!aspects)
        return false;
    if (json_array_size(aspects) == 0)
        remark(YELLOW, "No aspect was found in these reviews.\n");
    else if (options_switch(call->options, OPT_JSON))
        say_json_lines(aspects);
    else
        (user ? show_user : item ? show_item : show_all)(aspects);
    return true;
}

const Command aspects_command = {
    .name = "aspects",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "List what reviewers talk about, or show one item's or user's profile",
    .examples = "  fire aspects shop.fire\n"
                "  fire aspects shop.fire --item h1\n"
                "  fire aspects shop.fire --user u1 --json\n",
    .use = FOR_ASPECTS,
    .run = run,
};
