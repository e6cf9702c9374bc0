#include "cli/ask.h"

#include "cli/meter.h"

json_t *ask(const Call *call, const char *path, const char *question, json_t *arguments,
            fire_error **err)
{
    if (!arguments)
        return fail_null(err, FIRE_BAD_INPUT, "an id or a name is not UTF-8");
    g_autofree char *json = json_to_line(arguments);
    json_decref(arguments);

    g_autoptr(fire_project) project = path ? fire_open(path, call->options, err) : NULL;
    if (path && !project)
        return NULL;
    g_autoptr(fire_result) result = fire_query_with(project, question, json, call->options, err);
    meter_clear();
    return result ? json_loads(fire_result_get_json(result), 0, NULL) : NULL;
}

static json_t *path_to_json(const char *path)
{
    if (g_utf8_validate(path, -1, NULL) && !g_str_has_prefix(path, "file:"))
        return json_string(path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *uri = g_filename_to_uri(whole, NULL, NULL);
    return json_string(uri);
}

json_t *paths_to_json(const char *const *paths)
{
    json_t *array = json_array();
    for (; *paths; paths++)
        json_array_append_new(array, path_to_json(*paths));
    return array;
}
