#include "cli/ask.h"
#include "cli/show.h"
#include "cli/terminal.h"

#include <glib/gstdio.h>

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
        "Each guest has two planted needs. FIRE sees only the text and the stars.\n",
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
    return call->count ? fit_and_show(call, call->arguments, folder, NULL, err)
                       : run_planted(call, folder, err);
}

const Command demo_command = {
    .name = "demo",
    .arguments = "[FILE...]",
    .most = ANY_NUMBER,
    .summary = "Fit synthetic reviews, or your own, and show three explanations",
    .examples = "  fire demo\n"
                "  fire demo -o demo.fire\n"
                "  fire demo reviews.csv\n",
    .use = FOR_DEMO,
    .run = run,
};
