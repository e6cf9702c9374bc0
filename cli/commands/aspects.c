#include "cli/ask.h"
#include "cli/show.h"
#include "cli/terminal.h"

#include <math.h>

enum { NAME_WIDTH = 24, TRAIT_WIDTH = 41, PHRASES_SHOWN = 5 };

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

static void show_traits(const json_t *traits)
{
    if (json_array_size(traits))
        say(BOLD, "\nWhat sets it apart\n");
    for (size_t t = 0; t < json_array_size(traits); t++) {
        const json_t *trait = json_array_get(traits, t);
        say(PLAIN, "  ");
        say_padded(PLAIN, TRAIT_WIDTH, json_text_at(trait, "trait"));
        say(PLAIN, " %.0f reviews", json_number_at(trait, "reviews"));
        if (json_text_is(trait, "tone", "praise"))
            say(GREEN, ", praised");
        if (json_text_is(trait, "tone", "fault"))
            say(RED, ", faulted");
        say(PLAIN, "\n");
        show_quote("", json_text_at(trait, "quote"));
    }
}

static void show_list(const Call *call, const json_t *list, const char *noun,
                      void (*show)(const json_t *list))
{
    if (json_array_size(list) == 0)
        remark(YELLOW, "No %s was found in these reviews.\n", noun);
    else if (options_switch(call->options, OPT_JSON))
        say_json_lines(list);
    else
        show(list);
}

static bool run_for_item(const Call *call, const char *id, fire_error **err)
{
    g_autoptr(json_t) item =
        ask(call, call->arguments[0], "item", json_pack("{ss}", "item", id), err);
    if (!item)
        return false;
    const json_t *traits = json_object_get(item, "traits");
    if (options_switch(call->options, OPT_TRAITS)) {
        show_list(call, traits, "trait", show_traits);
        return true;
    }
    show_list(call, json_object_get(item, "aspects"), "aspect", show_item);
    if (!options_switch(call->options, OPT_JSON))
        show_traits(traits);
    return true;
}

static bool run(const Call *call, fire_error **err)
{
    const char *user = options_text(call->options, OPT_USER);
    const char *item = options_text(call->options, OPT_ITEM);
    if (item && !user)
        return run_for_item(call, item, err);
    if (options_switch(call->options, OPT_TRAITS))
        return fail(err, FIRE_BAD_INPUT, "--traits are those of one item; name it with --item");
    g_autoptr(json_t) aspects = ask(call, call->arguments[0], "aspects",
                                    json_pack("{ss* ss*}", "user", user, "item", item), err);
    if (aspects)
        show_list(call, aspects, "aspect", user ? show_user : show_all);
    return aspects != NULL;
}

const Command aspects_command = {
    .name = "aspects",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "List what reviewers talk about, or show one item's or user's profile",
    .examples = "  fire aspects shop.fire\n"
                "  fire aspects shop.fire --item h1\n"
                "  fire aspects shop.fire --item h1 --traits --json\n"
                "  fire aspects shop.fire --user u1 --json\n",
    .use = FOR_ASPECTS,
    .run = run,
};
