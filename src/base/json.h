/* jansson, with scoped cleanup and our way of printing. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/** One line, for g_free. Numbers keep nine digits, which is all that a float holds. */
char *json_to_line(const json_t *value);

/** The same with every digit, for input that is passed on. */
char *json_to_exact_line(const json_t *value);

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

/* These add a member under a key of our own. They are far quicker than json_pack, for answers that
 * are made by the thousand. NULL and NaN become null. */

static inline void json_put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new_nocheck(object, key, value ? value : json_null());
}

static inline void json_put_text(json_t *object, const char *key, const char *text)
{
    json_put(object, key, json_string(text));
}

static inline void json_put_real(json_t *object, const char *key, double number)
{
    json_put(object, key, json_real(number));
}

static inline void json_put_count(json_t *object, const char *key, size_t count)
{
    json_put(object, key, json_integer((json_int_t)count));
}

/** Returns the new object, which `object` owns. */
static inline json_t *json_put_object(json_t *object, const char *key)
{
    json_t *inner = json_object();
    json_put(object, key, inner);
    return inner;
}
