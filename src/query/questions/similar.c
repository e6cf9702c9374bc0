/* The list of someone who has chosen just this item. */
#include "query/question.h"
#include "query/recommender.h"

static Answer answer(fire_project *project, const json_t *arguments, const fire_options *options,
                     fire_error **err)
{
    g_autoptr(fire_options) with_item = options_copy(options);
    options_unset(with_item, OPT_HISTORY);
    options_unset(with_item, OPT_ORDER);
    if (!options_set(with_item, OPT_HISTORY, json_text_at(arguments, "item"), err))
        return (Answer){0};
    g_autoptr(Recommender) recommender = recommender_open(project, with_item, err);
    return recommender ? recommender_list(recommender, NULL, NULL, err) : (Answer){0};
}

const Question similar_question = {
    "similar", NULL, FOR_SIMILAR, {{"item", .required = true}}, .answer = answer};
