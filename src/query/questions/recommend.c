/* One person's list. */
#include "data/id_lists.h"
#include "query/question.h"
#include "query/recommender.h"

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *file = json_text_at(arguments, "file");
    g_auto(GStrv) items =
        file ? items_read(file, options, err) : argument_texts(arguments, "items");
    if (file && !items)
        return NULL;
    g_autoptr(Recommender) recommender = recommender_open(project, options, err);
    return recommender ? recommender_list(recommender, json_text_at(arguments, "user"),
                                          (const char *const *)items, err)
                       : NULL;
}

const Question recommend_question = {
    "recommend", run, FOR_RECOMMEND, {{"user"}, {"items", ARGUMENT_TEXTS}, {"file"}}};
