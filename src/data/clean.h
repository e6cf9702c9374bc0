/* Brings what people typed, and what their tools added, to one plain form. All text is UTF-8. */
#pragma once

#include <stdbool.h>

/** One line in Unicode's composed form, with single spaces and nothing that steers a terminal.
 *  Free it. */
char *clean_line(const char *typed);

/** That line with its case folded, to compare with another. Free it. */
char *clean_folded(const char *typed);

/** As clean_line, but with its line breaks, and without HTML or e-mail addresses. Free it. */
char *clean_text(const char *typed);

/** The first e-mail address in `text`, or NULL. Free it. */
char *email_in(const char *text);

/** Whether `text` is one number, with a point or a comma. */
bool is_number(const char *text);
