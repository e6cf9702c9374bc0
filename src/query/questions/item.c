/* One item, with the aspects in its profile and its traits. */
#include "explain/profile_summary.h"
#include "query/item_search.h"
#include "query/query_context.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments,
                   const fire_options *options G_GNUC_UNUSED, fire_error **err)
{
    g_autoptr(QueryContext) context = query_context_open(project, NULL, err);
    g_auto(Entity) item = {0};
    if (!context ||
        !query_context_need(context, OWNER_ITEM, json_text_at(arguments, "item"), &item, err))
        return NULL;
    const Explainer *explainer = view_explainer(context->view);
    const Traits *traits = explainer_traits(explainer, item.id, err);
    json_t *aspects = traits ? summarise_item(explainer, item.profile, err) : NULL;
    if (!aspects)
        return NULL;
    json_t *answer = item_heading(item.id, item.name, item.profile);
    json_object_set_new(answer, "aspects", aspects);
    JsonWriter json = {0};
    traits_write(&json, NULL, traits);
    json_object_set_new(answer, "traits", json.value);
    return answer;
}

const Question item_question = {"item", run, NO_OPTIONS, {{"item", .required = true}}};
