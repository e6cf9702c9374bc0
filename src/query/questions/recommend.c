/* One person's list. */
#include "data/id_lists.h"
#include "query/question.h"
#include "query/recommender.h"

static Answer answer(fire_project *project, const json_t *arguments, const fire_options *options,
                     fire_error **err)
{
    const char *file = json_text_at(arguments, "file");
    g_auto(GStrv) items =
        file ? items_read(file, options, err) : argument_texts(arguments, "items");
    if (file && !items)
        return (Answer){0};
    g_autoptr(Recommender) recommender = recommender_open(project, options, err);
    return recommender ? recommender_list(recommender, json_text_at(arguments, "user"),
                                          (const char *const *)items, err)
                       : (Answer){0};
}

const Question recommend_question = {"recommend",
                                     NULL,
                                     FOR_RECOMMEND,
                                     {{"user"}, {"items", ARGUMENT_TEXTS}, {"file"}},
                                     .answer = answer};
