/* jansson, with scoped cleanup and our way of printing. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/** One line, for g_free. Numbers keep nine digits, which is all that a float holds. */
char *json_to_line(const json_t *value);

/** The same with every digit, for input that is passed on. */
char *json_to_exact_line(const json_t *value);

/* The parts of json_to_line. A number must be finite, and a text that is not UTF-8 becomes null. */

void json_append_value(GString *line, const json_t *value);
void json_append_text(GString *line, const char *text, size_t length);
void json_append_count(GString *line, uint64_t count);
void json_append_real(GString *line, double number);

/* An object's members. A missing one reads as NULL, 0 or false. */

static inline const char *json_text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static inline double json_number_at(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static inline bool json_flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static inline bool json_text_is(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(json_text_at(object, key), text) == 0;
}
