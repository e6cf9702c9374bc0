#include "api/result.h"

#include <math.h>

struct fire_result {
    json_t *value;
    char *line;
};

fire_result *result_new(json_t *value)
{
    if (!value)
        return NULL;
    fire_result *result = g_new(fire_result, 1);
    *result = (fire_result){value, json_to_line(value)};
    return result;
}

void fire_result_free(fire_result *result)
{
    if (!result)
        return;
    json_decref(result->value);
    g_free(result->line);
    g_free(result);
}

const char *fire_result_get_json(const fire_result *result)
{
    return result->line;
}

static const json_t *child(const json_t *value, const char *token)
{
    guint64 index;
    if (json_is_array(value) && g_ascii_string_to_unsigned(token, 10, 0, G_MAXSIZE, &index, NULL))
        return json_array_get(value, index);

    g_autoptr(GString) key = g_string_new(token);
    g_string_replace(key, "~1", "/", 0);
    g_string_replace(key, "~0", "~", 0);
    return json_object_get(value, key->str);
}

static const json_t *follow(const fire_result *result, const char *pointer)
{
    if (*pointer != '/')
        return *pointer ? NULL : result->value;
    g_auto(GStrv) tokens = g_strsplit(pointer, "/", -1);
    const json_t *value = result->value;
    for (char **token = tokens + 1; *token; token++)
        value = child(value, *token);
    return value;
}

const char *fire_result_get_text(const fire_result *result, const char *pointer)
{
    return json_string_value(follow(result, pointer));
}

double fire_result_get_number(const fire_result *result, const char *pointer)
{
    const json_t *value = follow(result, pointer);
    if (json_is_boolean(value))
        return json_is_true(value);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

size_t fire_result_get_count(const fire_result *result, const char *pointer)
{
    return json_array_size(follow(result, pointer));
}
