/* Printing for people. Users' text must never reach a terminal as control codes. */
#pragma once

#include "base/json.h"

#include <stdio.h>

typedef enum { PLAIN, BOLD, DIM, GREEN, YELLOW, RED } Style;

/** Prints to standard output, in colour if that is a terminal and NO_COLOR is not set.
 *  Control characters other than "\n" become spaces. */
void say(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** The same, to standard error. */
void remark(Style style, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Prints `text` as indented lines that fit a terminal. */
void say_wrapped(Style style, int indent, const char *text);

/** Prints `text` within one line, and then spaces up to `width` characters. */
void say_padded(Style style, int width, const char *text);

/** Prints a line of JSON, escaping what could steer a terminal. False if it cannot be written. */
bool say_json_text(const char *line);

void say_json(const json_t *value);

/** The same for each element of an array. */
void say_json_lines(const json_t *array);
