#include "cli/show_list.h"

#include "cli/show.h"
#include "cli/terminal.h"

void show_entry(const json_t *entry, bool first, const fire_options *options)
{
    if (options_switch(options, OPT_JSON)) {
        say_json(entry);
        return;
    }
    const json_t *known = json_object_get(entry, "known");
    if (first && known && json_text_at(entry, "user") && !json_flag_at(known, "user"))
        say(YELLOW, "Unknown user: these are the answers for a stranger.\n\n");
    if (first)
        show_needs(entry);
    (options_switch(options, OPT_BRIEF) ? show_brief_recommendation : show_recommendation)(entry);
}

void show_list(const json_t *list, const fire_options *options)
{
    if (json_array_size(list) == 0)
        remark(YELLOW, "No item is left to recommend.\n");
    for (size_t at = 0; at < json_array_size(list); at++)
        show_entry(json_array_get(list, at), at == 0, options);
}
