#include "cli/ask.h"
#include "cli/show.h"
#include "cli/terminal.h"

#include <glib/gstdio.h>

enum { PEOPLE = 2, LIST_LENGTH = 3 };

/* A temporary folder, which goes with all that is in it. */
typedef char Scratch;

static void scratch_free(Scratch *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_remove(path);
    }
    g_rmdir(folder);
    g_free(folder);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

static void show_truth(const json_t *truth, const json_t *explanation)
{
    static const char *const grades[] = {"bad", "average", "good"};
    const char *user = json_text_at(explanation, "user"), *item = json_text_at(explanation, "item");
    const json_t *needs = json_object_get(json_object_get(truth, "needs"), user), *need;
    const json_t *qualities = json_object_get(json_object_get(truth, "qualities"), item);
    size_t n;
    json_array_foreach (needs, n, need) {
        size_t aspect = (size_t)json_integer_value(need);
        say(DIM, "  Planted: %s cares about the %s, and there %s is %s.\n", user,
            json_text_at(json_array_get(json_object_get(truth, "aspects"), aspect), "name"), item,
            grades[json_integer_value(json_array_get(qualities, aspect)) + 1]);
    }
}

static void show_example(size_t example, const json_t *explanation, const json_t *truth)
{
    static const char *const titles[] = {"Liked", "Disliked", "Mixed"};
    say(BOLD, "\n%s\n\n", titles[example]);
    if (json_is_null(explanation)) {
        say(DIM, "  None of the pairs that were tried.\n");
        return;
    }
    show_explanation(explanation);
    show_truth(truth, explanation);
}

static void show_taste(const json_t *attractions, const char *user, const json_t *list)
{
    const char *sought = json_text_at(attractions, user);
    size_t having = 0;
    for (size_t at = 0; at < json_array_size(list); at++)
        having += json_text_is(attractions, json_text_at(json_array_get(list, at), "item"), sought);
    say(DIM, "  Planted: %s seeks out a %s, as one hotel in four has, and %zu of these %zu.\n",
        user, sought, having, json_array_size(list));
}

static bool show_lists(const Call *call, const char *path, const json_t *truth, fire_error **err)
{
    g_autoptr(json_t) people = ask(call, path, "users", json_pack("{si}", "count", PEOPLE), err);
    for (size_t p = 0; p < json_array_size(people); p++) {
        const char *user = json_text_at(json_array_get(people, p), "user");
        g_autoptr(json_t) list = ask(call, path, "recommend",
                                     json_pack("{ss si}", "user", user, "count", LIST_LENGTH), err);
        if (!list)
            return false;
        say(BOLD, "\nA list for %s\n\n", user);
        for (size_t at = 0; at < json_array_size(list); at++)
            show_recommendation(json_array_get(list, at));
        if (truth)
            show_taste(json_object_get(truth, "attractions"), user, list);
    }
    return people;
}

/* `truth` is NULL for real reviews. */
static bool fit_and_show(const Call *call, const char *const *files, const char *folder,
                         const json_t *truth, fire_error **err)
{
    const fire_options *options = call->options;
    g_autofree char *temporary = g_build_filename(folder, "demo.fire", NULL);
    const char *kept = options_text(options, OPT_OUTPUT), *path = kept ? kept : temporary;
    g_autoptr(fire_result) summary = fire_fit(path, files, options, err);
    g_autoptr(json_t) examples = summary ? ask(call, path, "examples", json_object(), err) : NULL;
    if (!examples)
        return false;

    for (size_t example = 0; example < json_array_size(examples); example++) {
        const json_t *explanation = json_array_get(examples, example);
        if (!options_switch(options, OPT_JSON))
            show_example(example, explanation, truth);
        else if (!json_is_null(explanation))
            say_json(explanation);
    }
    if (!options_switch(options, OPT_JSON) && !show_lists(call, path, truth, err))
        return false;
    fflush(stdout);
    if (kept)
        remark(PLAIN, "\nNext, try `fire aspects %s` or `fire serve %s`.\n", kept, kept);
    else
        remark(PLAIN, "\nAdd `-o demo.fire` to keep the project and ask it more.\n");
    return true;
}

static bool run_planted(const Call *call, const char *folder, fire_error **err)
{
    /* A fit replaces a project's reviews, and real ones must never give way to these. */
    const char *kept = options_text(call->options, OPT_OUTPUT);
    if (kept && g_file_test(kept, G_FILE_TEST_EXISTS))
        return fail(err, FIRE_BAD_INPUT, "%s exists; give the demo a new file to write", kept);

    g_autofree char *path = g_build_filename(folder, "synthetic.csv", NULL);
    g_autoptr(json_t) planted =
        ask(call, NULL, "synthetic", json_pack("{ss}", "output", path), err);
    if (!planted)
        return false;

    remark(
        PLAIN,
        "These reviews are synthetic: %.0f of them, by %.0f invented guests of %.0f invented hotels.\n"
        "Each guest has two planted needs, which move their ratings, and a taste, which moves their\n"
        "choices. FIRE sees only the text and the stars.\n",
        json_number_at(planted, "reviews"), json_number_at(planted, "users"),
        json_number_at(planted, "items"));
    return fit_and_show(call, (const char *[]){path, NULL}, folder,
                        json_object_get(planted, "truth"), err);
}

static bool run(const Call *call, fire_error **err)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Scratch) folder = g_dir_make_tmp("fire-demo-XXXXXX", &error);
    if (!folder)
        return fail(err, FIRE_IO, "%s", error->message);
    return call->count || options_given(call->options, OPT_EVENTS)
               ? fit_and_show(call, call->arguments, folder, NULL, err)
               : run_planted(call, folder, err);
}

const Command demo_command = {
    .name = "demo",
    .arguments = "[FILE...]",
    .most = ANY_NUMBER,
    .summary = "Fit synthetic reviews, or your own, and show explanations and lists",
    .examples = "  fire demo\n"
                "  fire demo -o demo.fire\n"
                "  fire demo reviews.csv\n",
    .use = FOR_DEMO,
    .run = run,
};
