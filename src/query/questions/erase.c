/* Erases a user, an item or one review. */
#include "edit/changes.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    /* An id that came out empty must not turn the erasure of one review into that of all. */
    const json_t *user = json_object_get(arguments, "user"),
                 *item = json_object_get(arguments, "item");
    g_autofree char *user_id = id_from_json(user), *item_id = id_from_json(item);
    return project_erase(project, user && !user_id ? "" : user_id, item && !item_id ? "" : item_id,
                         err);
}

const Question erase_question = {
    "erase", run, FOR_ERASE, {{"user", ARGUMENT_JSON}, {"item", ARGUMENT_JSON}}};
