#include "cli/ask.h"
#include "cli/terminal.h"

/* The marks show where there is no colour too. */
static void show_text(const json_t *review)
{
    const char *text = json_text_at(review, "text");
    const json_t *passages = json_object_get(review, "passages");
    glong shown = 0;
    for (size_t p = 0; p < json_array_size(passages); p++) {
        const json_t *passage = json_array_get(passages, p);
        const char *start =
            g_utf8_offset_to_pointer(text, (glong)json_number_at(passage, "start") - shown);
        say(PLAIN, "%.*s", (int)(start - text), text);
        say(json_text_is(passage, "tone", "complaint") ? RED
            : json_text_is(passage, "tone", "praise")  ? GREEN
                                                       : YELLOW,
            "«%s»", json_text_at(passage, "text"));
        text = start + strlen(json_text_at(passage, "text"));
        shown = (glong)json_number_at(passage, "end");
    }
    say(PLAIN, "%s\n\n", text);
}

static void show_review(const json_t *review)
{
    const char *date = json_text_at(review, "date"), *name = json_text_at(review, "item_name");
    const char *user = json_text_at(review, "user");
    say(BOLD, "%.2g/5  %s  %s", json_number_at(review, "rating"), date ? date : "no date",
        name ? name : json_text_at(review, "item"));
    say(DIM, "  by %s, id %s\n", user ? user : "a guest", json_text_at(review, "id"));
    show_text(review);
}

static void show(const json_t *reviews, size_t offset)
{
    size_t count = json_array_size(reviews);
    for (size_t r = 0; r < count; r++)
        show_review(json_array_get(reviews, r));
    double total = json_number_at(json_array_get(reviews, 0), "total");
    if (count == 0)
        remark(YELLOW, offset ? "There are no more.\n" : "No review matches.\n");
    else
        say(DIM, "Reviews %zu to %zu of %.0f, the latest first.\n", offset + 1, offset + count,
            total);
}

static bool run(const Call *call, fire_error **err)
{
    const char *output = options_text(call->options, OPT_OUTPUT);
    g_autoptr(json_t) answer =
        ask(call, call->arguments[0], "reviews",
            json_pack("{ss? ss? ss?}", "user", options_text(call->options, OPT_USER), "item",
                      options_text(call->options, OPT_ITEM), "output", output),
            err);
    if (!answer)
        return false;
    if (options_switch(call->options, OPT_JSON))
        (output ? say_json : say_json_lines)(answer);
    else if (output)
        say(PLAIN, "Wrote %.0f reviews to %s.\n", json_number_at(answer, "rows"), output);
    else
        show(answer, options_integer(call->options, OPT_OFFSET));
    return true;
}

const Command reviews_command = {
    .name = "reviews",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "Read or search the reviews, with the passage on a topic marked",
    .examples = "  fire reviews shop.fire --item h1 --topic noise --tone complaint\n"
                "  fire reviews shop.fire --search '\"thin walls\" traffic' --since 2025-03\n"
                "  fire reviews shop.fire --tone complaint -o bad.xlsx\n",
    .use = FOR_REVIEWS,
    .run = run,
};
