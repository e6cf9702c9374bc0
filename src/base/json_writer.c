#include "base/json_writer.h"

#include <math.h>

/* Takes over `value`. */
static json_t *add_value(JsonWriter *writer, const char *key, json_t *value)
{
    value = value ? value : json_null();
    if (!writer->depth)
        writer->value = value;
    else if (key)
        json_object_set_new_nocheck(writer->open[writer->depth - 1], key, value);
    else
        json_array_append_new(writer->open[writer->depth - 1], value);
    return value;
}

/* Returns the line, ready for the value. */
static GString *add_key(JsonWriter *writer, const char *key)
{
    if (writer->needs_comma)
        g_string_append(writer->line, ", ");
    writer->needs_comma = true;
    if (key) {
        g_string_append_c(writer->line, '"');
        g_string_append(writer->line, key);
        g_string_append(writer->line, "\": ");
    }
    return writer->line;
}

static void begin(JsonWriter *writer, const char *key, char bracket)
{
    g_assert(writer->depth < JSON_WRITER_DEPTH);
    if (writer->line)
        g_string_append_c(add_key(writer, key), bracket);
    else
        writer->open[writer->depth] =
            add_value(writer, key, bracket == '{' ? json_object() : json_array());
    writer->needs_comma = false;
    writer->depth++;
}

static void end(JsonWriter *writer, char bracket)
{
    if (writer->line)
        g_string_append_c(writer->line, bracket);
    writer->needs_comma = true;
    writer->depth--;
}

void json_begin_object(JsonWriter *writer, const char *key)
{
    begin(writer, key, '{');
}

void json_end_object(JsonWriter *writer)
{
    end(writer, '}');
}

void json_begin_array(JsonWriter *writer, const char *key)
{
    begin(writer, key, '[');
}

void json_end_array(JsonWriter *writer)
{
    end(writer, ']');
}

void json_write_text(JsonWriter *writer, const char *key, const char *text)
{
    if (!writer->line)
        add_value(writer, key, json_string(text));
    else if (text)
        json_append_text(add_key(writer, key), text, strlen(text));
    else
        g_string_append(add_key(writer, key), "null");
}

void json_write_real(JsonWriter *writer, const char *key, double number)
{
    if (!writer->line)
        add_value(writer, key, json_real(number));
    else if (isfinite(number))
        json_append_real(add_key(writer, key), number);
    else
        g_string_append(add_key(writer, key), "null");
}

void json_write_count(JsonWriter *writer, const char *key, size_t count)
{
    if (writer->line)
        json_append_count(add_key(writer, key), count);
    else
        add_value(writer, key, json_integer((json_int_t)count));
}

void json_write_flag(JsonWriter *writer, const char *key, bool flag)
{
    json_write_value(writer, key, json_boolean(flag));
}

void json_write_value(JsonWriter *writer, const char *key, const json_t *value)
{
    if (writer->line)
        json_append_value(add_key(writer, key), value);
    else
        add_value(writer, key, json_incref((json_t *)value));
}
