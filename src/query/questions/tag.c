/* Writes the mentions of files of reviews, with no project. */
#include "data/read.h"
#include "extract/builtin/builtin.h"
#include "extract/file/mention_table.h"
#include "query/question.h"
#include "store/store.h"

static bool check_output(const char *path, char **files, fire_error **err)
{
    g_autofree char *output = realpath(path, NULL);
    for (; output && *files; files++) {
        g_autofree char *input = realpath(*files, NULL);
        if (g_strcmp0(input, output) == 0)
            return fail(err, FIRE_BAD_INPUT, "%s holds the reviews; name another file with -o",
                        path);
    }
    g_autoptr(Store) store = output ? store_open(path, NULL) : NULL;
    return !store || fail(err, FIRE_BAD_INPUT, "%s is a project; name another file with -o", path);
}

static json_t *run(fire_project *project G_GNUC_UNUSED, const json_t *arguments,
                   const fire_options *options, fire_error **err)
{
    const char *path = json_text_at(arguments, "output");
    g_auto(GStrv) files = argument_paths(arguments, "files");
    if (!*files)
        return fail_null(err, FIRE_BAD_INPUT, "name the files to read");
    if (!check_output(path, files, err))
        return NULL;
    g_autoptr(Reviews) reviews = reviews_read((const char *const *)files, options, NULL, err);
    if (!reviews)
        return NULL;

    g_autoptr(Tagger) tagger = tagger_new();
    for (size_t r = 0; r < reviews->count; r++)
        reviews->rows[r].part = PART_LATE;
    g_autoptr(Mentions) mentions = builtin_extract(tagger, reviews, options, err);
    if (!mentions || !mention_table_write(path, reviews, mentions, err))
        return NULL;
    return json_pack("{ss sI sI}", "path", path, "reviews", (json_int_t)reviews->count, "rows",
                     (json_int_t)mentions->count);
}

const Question tag_question = {"tag",
                               run,
                               FOR_TAG,
                               {{"files", ARGUMENT_TEXTS, true}, {"output", .required = true}},
                               NO_PROJECT};
