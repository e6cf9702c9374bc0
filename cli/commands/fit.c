#include "cli/ask.h"
#include "cli/terminal.h"

#include <math.h>

static void show_count(const json_t *summary, const char *plural, const char *after)
{
    double count = json_number_at(summary, plural);
    say(PLAIN, "%.0f %.*s%s", count, (int)strlen(plural) - (count == 1), plural, after);
}

static void show_findings(const json_t *summary)
{
    if (json_number_at(summary, "reviews") + json_number_at(summary, "events") == 0) {
        say(YELLOW, "With no reviews and no events, it can only match the catalog's words.\n");
        return;
    }
    if (json_number_at(summary, "reviews") == 0) {
        say(YELLOW,
            "With no reviews, it can say which items are chosen together, but not what they are\n"
            "like or how they will be rated.\n");
        return;
    }
    if (json_number_at(summary, "texts") == 0) {
        say(YELLOW,
            "The reviews have no text, so it can predict ratings and say which items are chosen\n"
            "together, but not what people praise or fault.\n");
        return;
    }
    say(PLAIN, "Found ");
    show_count(summary, "mentions", " of ");
    show_count(summary, "aspects", ", ");
    say(PLAIN, "of which %.0f can be cited.\n", json_number_at(summary, "citable"));
    if (json_number_at(summary, "citable") == 0)
        say(YELLOW, "Too few reviews judge any one feature, so answers rest on ratings alone.\n");
    else
        say(PLAIN, "It can explain %.0f%% of the items by what their reviewers praise or fault.\n",
            floor(100 * json_number_at(summary, "explained")));
}

static void show_summary(const json_t *summary, const char *path)
{
    say(BOLD, "Fitted %s", path);
    say(PLAIN, " by the %s method: ", json_text_at(summary, "method"));
    show_count(summary, "reviews", ", ");
    if (json_number_at(summary, "events") > 0)
        show_count(summary, "events", ", ");
    show_count(summary, "users", ", ");
    show_count(summary, "items", ".\n");
    if (json_number_at(summary, "catalog") > 0)
        say(PLAIN, "The catalog has %.0f of the items.\n", json_number_at(summary, "catalog"));
    double left_out = json_number_at(json_object_get(summary, "rows"), "left_out");
    if (left_out > 0)
        say(PLAIN, "--min-reviews left out %.0f of the reviews.\n", left_out);

    show_findings(summary);
    say(DIM, "Next: fire aspects, fire recommend or fire explain, with %s\n", path);
}

static bool run(const Call *call, fire_error **err)
{
    const char *path = options_text(call->options, OPT_OUTPUT);
    g_autoptr(json_t) summary =
        ask(call, NULL, "fit",
            json_pack("{so ss*}", "files", paths_to_json(call->arguments), "output", path), err);
    if (!summary)
        return false;

    if (options_switch(call->options, OPT_JSON))
        say_json(summary);
    else if (options_switch(call->options, OPT_DRY_RUN))
        say(PLAIN, "%s\n", json_text_at(summary, "summary"));
    else
        show_summary(summary, path);
    return true;
}

const Command fit_command = {
    .name = "fit",
    .arguments = "[FILE...] -o PROJECT",
    .most = ANY_NUMBER,
    .summary = "Learn aspects and a model from reviews, or refit a project",
    .examples = "  fire fit reviews.csv -o shop.fire\n"
                "  fire fit reviews.csv --events orders.csv --catalog products.csv -o shop.fire\n"
                "  fire fit -o shop.fire                  again, with the reviews added since\n"
                "  fire fit reviews.csv -o paper.fire --method paper --llm MODEL\n",
    .use = FOR_FIT,
    .run = run,
};
