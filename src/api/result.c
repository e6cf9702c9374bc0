#include "api/result.h"

#include <math.h>
#include <pthread.h>

struct fire_result {
    Answer answer;
    char *line;
    pthread_mutex_t mutex;
    json_t *value; /* NULL until a pointer is followed. */
};

fire_result *result_new(Answer answer)
{
    if (!answer_is_given(answer))
        return NULL;
    fire_result *result = g_new(fire_result, 1);
    *result = (fire_result){answer, answer_to_line(answer)};
    pthread_mutex_init(&result->mutex, NULL);
    return result;
}

void fire_result_free(fire_result *result)
{
    if (!result)
        return;
    json_decref(result->value);
    pthread_mutex_destroy(&result->mutex);
    g_free(result->line);
    answer_clear(&result->answer);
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

static const json_t *whole_value(fire_result *result)
{
    pthread_mutex_lock(&result->mutex);
    if (!result->value)
        result->value = answer_to_json(result->answer);
    pthread_mutex_unlock(&result->mutex);
    return result->value;
}

static const json_t *follow(const fire_result *result, const char *pointer)
{
    const json_t *value = whole_value((fire_result *)result);
    if (*pointer != '/')
        return *pointer ? NULL : value;
    g_auto(GStrv) tokens = g_strsplit(pointer, "/", -1);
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
