#include "server/routes.h"

#include "base/resource.h"

#include <assert.h>

static json_t *referent(json_t *document, const char *reference)
{
    g_auto(GStrv) steps = g_strsplit(reference + strlen("#/"), "/", -1);
    json_t *node = document;
    for (char **step = steps; *step; step++)
        node = json_object_get(node, *step);
    assert(node);
    return node;
}

/* Returns `node` with each {"$ref"} in it replaced by what that refers to. */
static json_t *resolve(json_t *document, json_t *node)
{
    const char *reference = json_text_at(node, "$ref");
    if (reference)
        return resolve(document, referent(document, reference));

    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach (node, key, child)
        json_object_set(node, key, resolve(document, child));
    json_array_foreach (node, index, child)
        json_array_set(node, index, resolve(document, child));
    return node;
}

static json_t *parameters_schema(const json_t *parameters)
{
    json_t *properties = json_object(), *required = json_array();
    size_t index;
    json_t *parameter;
    json_array_foreach (parameters, index, parameter) {
        json_object_set(properties, json_text_at(parameter, "name"),
                        json_object_get(parameter, "schema"));
        if (json_flag_at(parameter, "required"))
            json_array_append(required, json_object_get(parameter, "name"));
    }
    return json_pack("{ss so so}", "type", "object", "properties", properties, "required",
                     required);
}

static char *methods_of(json_t *operations)
{
    g_autoptr(GString) list = g_string_new(json_object_get(operations, "get") ? "head" : NULL);
    const char *method;
    json_t *operation;
    json_object_foreach (operations, method, operation)
        g_string_append_printf(list, "%s%s", list->len ? ", " : "", method);
    return g_ascii_strup(list->str, -1);
}

static RouteAccess access_of(const json_t *operation)
{
    const json_t *security = json_object_get(operation, "security");
    if (security && json_array_size(security) == 0)
        return ACCESS_ANYONE;
    return json_flag_at(operation, "x-public") ? ACCESS_PUBLIC_KEY : ACCESS_OWNER;
}

static void add_routes(GArray *routes, const char *path, json_t *operations)
{
    const char *method;
    json_t *operation;
    json_object_foreach (operations, method, operation) {
        Route route = {
            .name = json_text_at(operation, "operationId"),
            .method = method,
            .segments = g_strsplit(path, "/", -1),
            .allow = methods_of(operations),
            .parameters = parameters_schema(json_object_get(operation, "parameters")),
            .access = access_of(operation),
            .question = json_text_at(operation, "x-question"),
            .body_key = json_text_at(operation, "x-body"),
        };
        json_unpack(operation, "{s?{s{s{so}}}}", "requestBody", "content", "application/json",
                    "schema", &route.body);
        g_array_append_val(routes, route);
    }
}

Routes *routes_load(void)
{
    json_t *document = json_loads(resource_text("server/openapi.json"), 0, NULL);
    assert(document);

    GArray *all = g_array_new(FALSE, FALSE, sizeof(Route));
    json_t *paths = resolve(document, json_object_get(document, "paths"));
    const char *path;
    json_t *operations;
    json_object_foreach (paths, path, operations)
        add_routes(all, path, operations);

    Routes *routes = g_new(Routes, 1);
    routes->document = document;
    routes->count = all->len;
    routes->all = (Route *)g_array_free(all, FALSE);
    return routes;
}

void routes_free(Routes *routes)
{
    if (!routes)
        return;
    for (size_t r = 0; r < routes->count; r++) {
        g_strfreev(routes->all[r].segments);
        g_free(routes->all[r].allow);
        json_decref(routes->all[r].parameters);
    }
    g_free(routes->all);
    json_decref(routes->document);
    g_free(routes);
}

static bool path_matches(char **pattern, const char *path)
{
    for (; *pattern; pattern++) {
        size_t length = strcspn(path, "/");
        bool fits = segment_is_parameter(*pattern)
                        ? length > 0
                        : strncmp(*pattern, path, length) == 0 && !(*pattern)[length];
        if (!fits || !path[length])
            return fits && !pattern[1];
        path += length + 1;
    }
    return false;
}

const Route *routes_find(const Routes *routes, const char *path, const char *method)
{
    if (g_strcmp0(method, "HEAD") == 0)
        method = "GET";
    for (const Route *route = routes->all; route < routes->all + routes->count; route++)
        if (path_matches(route->segments, path) &&
            (!method || g_ascii_strcasecmp(method, route->method) == 0))
            return route;
    return NULL;
}

bool routes_input_is_public(const Routes *routes, const char *name)
{
    size_t index;
    const json_t *input;
    json_array_foreach (json_object_get(routes->document, "x-public-inputs"), index, input)
        if (g_str_equal(json_string_value(input), name))
            return true;
    return false;
}
