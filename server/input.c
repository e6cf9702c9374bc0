#include "server/input.h"

#include "base/json_schema.h"
#include "base/limits.h"

/* Ten times the largest batch. A parsed "{}" takes a hundred times the memory of its text. */
enum { MAX_BODY_VALUES = 100 * 1000 };

/* A query has only text, so the schema says what is meant as a number or a boolean. */
static json_t *scalar_of(const json_t *schema, const char *text)
{
    gint64 number;
    if (json_schema_takes(schema, "integer") &&
        g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, &number, NULL))
        return json_integer(number);
    bool yes = g_str_equal(text, "true") || g_str_equal(text, "1");
    if (json_schema_takes(schema, "boolean") &&
        (yes || g_str_equal(text, "false") || g_str_equal(text, "0")))
        return json_boolean(yes);
    return json_string(text);
}

/* Ids may hold commas, so only fixed names can be joined by them. */
static void append_values(json_t *array, const json_t *schema, const char *text)
{
    if (!json_object_get(json_object_get(schema, "items"), "enum")) {
        json_array_append_new(array, json_string(text));
        return;
    }
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    for (char **name = names; *name; name++)
        json_array_append_new(array, json_string(g_strstrip(*name)));
}

static bool add_parameter(json_t *parameters, const Route *route, const char *name,
                          const char *text, fire_error **err)
{
    if (!text || !g_utf8_validate(name, -1, NULL) || !g_utf8_validate(text, -1, NULL))
        return fail(err, FIRE_BAD_INPUT, "%.60s is not percent-encoded UTF-8", name);

    const json_t *schema = json_object_get(json_object_get(route->parameters, "properties"), name);
    json_t *earlier = json_object_get(parameters, name);
    if (json_schema_takes(schema, "array")) {
        if (!earlier)
            json_object_set_new(parameters, name, earlier = json_array());
        append_values(earlier, schema, text);
        return true;
    }
    if (earlier)
        return fail(err, FIRE_BAD_INPUT, "%.60s is given twice", name);
    json_object_set_new(parameters, name, scalar_of(schema, text));
    return true;
}

/* Segments are cut before they are unescaped, so an id may hold a slash. */
static bool read_path(json_t *parameters, const Route *route, const char *path, fire_error **err)
{
    g_auto(GStrv) segments = g_strsplit(path, "/", -1);
    for (size_t s = 0; segments[s]; s++) {
        const char *pattern = route->segments[s];
        if (!segment_is_parameter(pattern))
            continue;
        g_autofree char *name = g_strndup(pattern + 1, strlen(pattern) - 2);
        g_autofree char *text = g_uri_unescape_string(segments[s], NULL);
        if (!add_parameter(parameters, route, name, text, err))
            return false;
    }
    return true;
}

static bool read_query(json_t *parameters, const Route *route, const char *query, fire_error **err)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(query), "+", ' ');
    g_auto(GStrv) fields = g_strsplit(spaced, "&", -1);
    for (char **field = fields; *field; field++) {
        if (!**field)
            continue;
        g_auto(GStrv) halves = g_strsplit(*field, "=", 2);
        g_autofree char *name = g_uri_unescape_string(halves[0], NULL);
        g_autofree char *text = g_uri_unescape_string(halves[1] ? halves[1] : "", NULL);
        if (!add_parameter(parameters, route, name ? name : halves[0], text, err))
            return false;
    }
    return true;
}

/* jansson would build the whole tree before we could look at it. */
static bool check_extent(const char *text, size_t size, fire_error **err)
{
    int depth = 0, values = 0;
    bool quoted = false;
    for (size_t at = 0; at < size; at++) {
        char c = text[at];
        if (quoted) {
            at += c == '\\';
            quoted = c != '"';
            continue;
        }
        quoted = c == '"';
        depth += (c == '[' || c == '{') - (c == ']' || c == '}');
        values += c == '[' || c == '{' || c == ',';
        if (depth > MAX_JSON_DEPTH)
            return fail(err, FIRE_BAD_INPUT, "the body is nested over %d deep", MAX_JSON_DEPTH);
        if (values > MAX_BODY_VALUES)
            return fail(err, FIRE_BAD_INPUT, "the body has over %d values", MAX_BODY_VALUES);
    }
    return true;
}

static json_t *read_body(const Route *route, const Request *request, fire_error **err)
{
    if (!check_extent(request->body, request->body_size, err))
        return NULL;

    json_error_t trouble;
    g_autoptr(json_t) body = json_loadb(request->body, request->body_size,
                                        JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &trouble);
    if (!body)
        return fail_null(err, FIRE_BAD_INPUT, "the body is not JSON: line %d, column %d: %s",
                         trouble.line, trouble.column, trouble.text);
    if (!json_schema_check_input(route->body, body, "body", err))
        return NULL;
    return route->body_key ? json_pack("{sO}", route->body_key, body) : g_steal_pointer(&body);
}

json_t *input_read(const Route *route, const Request *request, fire_error **err)
{
    g_autoptr(json_t) parameters = json_object();
    if (!read_path(parameters, route, request->path, err) ||
        !read_query(parameters, route, request->query, err) ||
        !json_schema_check_input(route->parameters, parameters, "", err))
        return NULL;
    if (route->body && json_object_update_new(parameters, read_body(route, request, err)) != 0)
        return NULL;
    return g_steal_pointer(&parameters);
}
