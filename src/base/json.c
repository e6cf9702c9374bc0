/* jansson's printer hashes every container to look for cycles, and decodes every string again,
 * which was a sixth of the cost of a served explanation. This one gives the same bytes, and leaves
 * to jansson all that is hard: escapes and real numbers. */
#include "base/json.h"

static int append(const char *text, size_t length, void *line)
{
    g_string_append_len(line, text, (gssize)length);
    return 0;
}

static void write_by_jansson(GString *line, const json_t *value, int digits)
{
    json_dump_callback(value, append, line, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
}

static bool needs_escapes(const char *text, size_t length)
{
    bool found = false;
    for (const unsigned char *c = (const unsigned char *)text; length--; c++)
        found |= *c < ' ' || *c == '"' || *c == '\\';
    return found;
}

static void write_text(GString *line, const char *text, size_t length)
{
    if (needs_escapes(text, length)) {
        g_autoptr(json_t) string = json_stringn_nocheck(text, length);
        write_by_jansson(line, string, 0);
        return;
    }
    g_string_append_c(line, '"');
    g_string_append_len(line, text, (gssize)length);
    g_string_append_c(line, '"');
}

static void write_value(GString *line, const json_t *value, int digits);

static void write_object(GString *line, json_t *object, int digits)
{
    g_string_append_c(line, '{');
    for (void *member = json_object_iter(object); member;) {
        write_text(line, json_object_iter_key(member), json_object_iter_key_len(member));
        g_string_append(line, ": ");
        write_value(line, json_object_iter_value(member), digits);
        member = json_object_iter_next(object, member);
        if (member)
            g_string_append(line, ", ");
    }
    g_string_append_c(line, '}');
}

static void write_array(GString *line, const json_t *array, int digits)
{
    g_string_append_c(line, '[');
    for (size_t index = 0; index < json_array_size(array); index++) {
        g_string_append(line, index ? ", " : "");
        write_value(line, json_array_get(array, index), digits);
    }
    g_string_append_c(line, ']');
}

static void write_count(GString *line, json_int_t count)
{
    if (count >= 10)
        write_count(line, count / 10);
    g_string_append_c(line, (char)('0' + count % 10));
}

static void write_value(GString *line, const json_t *value, int digits)
{
    if (json_is_object(value))
        write_object(line, (json_t *)value, digits);
    else if (json_is_array(value))
        write_array(line, value, digits);
    else if (json_is_string(value))
        write_text(line, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value) && json_integer_value(value) >= 0)
        write_count(line, json_integer_value(value));
    else if (json_is_null(value))
        g_string_append(line, "null");
    else
        write_by_jansson(line, value, digits);
}

static char *dump(const json_t *value, int digits)
{
    GString *line = g_string_sized_new(1024);
    write_value(line, value, digits);
    return g_string_free(line, FALSE);
}

char *json_to_line(const json_t *value)
{
    return dump(value, 9);
}

char *json_to_exact_line(const json_t *value)
{
    return dump(value, 17);
}
