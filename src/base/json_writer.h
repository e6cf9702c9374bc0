/* Writes JSON a member at a time: as a line of text or, by the same calls, as jansson's values.
 * Building those values and printing them costs five times as much as the text alone. */
#pragma once

#include "base/json.h"

enum { JSON_WRITER_DEPTH = 8 };

/** Start with {line} to add to a line, as json_to_line would print, or with {0} to make `value`. */
typedef struct {
    GString *line;
    bool needs_comma;

    json_t *value;
    json_t *open[JSON_WRITER_DEPTH];
    size_t depth;
} JsonWriter;

/* A key is a literal that needs no escapes, or NULL outside an object. */

void json_begin_object(JsonWriter *writer, const char *key);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer, const char *key);
void json_end_array(JsonWriter *writer);

/* A text that is NULL or not UTF-8 becomes null, and so does a number that is not finite. */

void json_write_text(JsonWriter *writer, const char *key, const char *text);
void json_write_real(JsonWriter *writer, const char *key, double number);
void json_write_count(JsonWriter *writer, const char *key, size_t count);
void json_write_flag(JsonWriter *writer, const char *key, bool flag);

/** Borrows the value. */
void json_write_value(JsonWriter *writer, const char *key, const json_t *value);
