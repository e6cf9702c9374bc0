/* The items that match "q". */
#include "query/item_search.h"
#include "query/question.h"

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    g_autoptr(View) view = view_open(project, err);
    const ItemList *list = view ? view_items(view, err) : NULL;
    if (!list)
        return NULL;

    const char *text = json_text_at(arguments, "q");
    g_autoptr(GArray) found = search_items(list, text ? text : "");
    size_t begin = options_integer(options, OPT_OFFSET);
    json_t *items = json_array();
    for (size_t f = begin; f < MIN(begin + search_page_size(options), found->len); f++) {
        size_t i = g_array_index(found, Found, f).item;
        json_array_append_new(items, item_heading(list->ids[i], list->names[i], list->profiles[i]));
    }
    return items;
}

const Question items_question = {"items", run, FOR_SEARCH, {{"q"}}};
