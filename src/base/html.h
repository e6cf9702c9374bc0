/* Reports as single web pages. */
#pragma once

#include <glib.h>

/** A page up to its style sheets, whose paths end in NULL. It may run no script and load nothing.
 */
GString *html_begin(const char *const *style_sheets);

/** Appends markup, in which every argument is escaped. */
void html_add(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);
