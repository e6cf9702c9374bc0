/* One user, with the aspects in their profile. */
#include "explain/profile_summary.h"
#include "query/query_context.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    const char *typed = json_text_at(arguments, "user");
    g_autoptr(QueryContext) context = query_context_open(project, NULL, err);
    g_auto(Entity) user = {0};
    if (!context || !query_context_need(context, OWNER_USER, typed, &user, err))
        return NULL;
    return json_pack("{ss sI so}", "user", typed, "reviews", (json_int_t)user.profile->reviews,
                     "aspects", summarise_user(view_explainer(context->view), user.profile, err));
}

const Question user_question = {"user", run, NO_OPTIONS, {{"user", .required = true}}};
