/* Erases a user, an item or one review. */
#include "base/progress.h"
#include "edit/changes.h"
#include "edit/erase_uploads.h"
#include "query/question.h"

/* An id that came out empty must not turn the erasure of one review into that of all. */
static char *id_at(const json_t *arguments, const char *name)
{
    const json_t *value = json_object_get(arguments, name);
    char *id = id_from_json(value);
    return value && !id ? g_strdup("") : id;
}

static json_t *erase_rows(fire_project *project, const json_t *arguments, fire_error **err)
{
    g_autofree char *user = id_at(arguments, "user"), *item = id_at(arguments, "item"),
                    *review = id_at(arguments, "review");
    return project_erase(project, (ErasureRequest){user, item, review}, err);
}

/* Uploads are seen to even if no row was found, since an earlier erasure may have left one. */
static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    g_autoptr(fire_error) trouble = NULL;
    g_autoptr(json_t) erasure = erase_rows(project, arguments, &trouble);
    bool may_have_left = erasure || fire_error_get_kind(trouble) == FIRE_NOT_FOUND;
    g_autofree char *uploads = may_have_left ? erase_uploads(project, options, err) : g_strdup("");
    if (!uploads)
        return NULL;
    if (!erasure) {
        if (*uploads)
            progress_warn(options, "%s", uploads);
        error_propagate(err, g_steal_pointer(&trouble));
    } else if (*uploads) {
        json_object_set_new(erasure, "note",
                            json_sprintf("%s %s", json_text_at(erasure, "note"), uploads));
    }
    return g_steal_pointer(&erasure);
}

const Question erase_question = {
    "erase",
    run,
    FOR_ERASE,
    {{"user", ARGUMENT_JSON}, {"item", ARGUMENT_JSON}, {"review", ARGUMENT_JSON}}};
