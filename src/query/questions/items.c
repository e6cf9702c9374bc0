/* The items that match "q". */
#include "query/item_search.h"
#include "query/question.h"

static bool add_heading(View *view, const char *id, json_t *items, fire_error **err)
{
    g_autofree Profile *profile = NULL;
    g_autofree char *name = NULL;
    if (!view_profile(view, OWNER_ITEM, id, &profile, &name, err))
        return false;
    if (profile)
        json_array_append_new(items, item_heading(id, name, profile));
    return true;
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    const char *text = json_text_at(arguments, "q");
    size_t begin = options_integer(options, OPT_OFFSET);
    g_autoptr(View) view = view_open(project, err);
    g_auto(GStrv) found =
        view ? view_search_items(view, text ? text : "", begin + search_page_size(options), err)
             : NULL;
    if (!found)
        return NULL;

    g_autoptr(json_t) items = json_array();
    for (char **id = found + MIN(begin, g_strv_length(found)); *id; id++)
        if (!add_heading(view, *id, items, err))
            return NULL;
    return g_steal_pointer(&items);
}

const Question items_question = {"items", run, FOR_SEARCH, {{"q"}}};
