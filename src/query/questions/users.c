/* A page of the users, in the order of their ids, that start with "q". */
#include "project/view.h"
#include "query/item_search.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    return view ? view_users(view, json_text_at(arguments, "q"),
                             options_integer(options, OPT_OFFSET), search_page_size(options), err)
                : NULL;
}

const Question users_question = {"users", run, FOR_SEARCH, {{"q"}}};
