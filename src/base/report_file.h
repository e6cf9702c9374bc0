/* The files that options such as --html name. */
#pragma once

#include "base/options.h"

/** For before the work. A file that exists must match `pattern`, so that a slip of the hand cannot
 *  replace the project. `kind` reads as in "an .html". */
bool report_file_check(const fire_options *options, Option option, const char *pattern,
                       const char *kind, fire_error **err);

static inline bool report_file_check_html(const fire_options *options, fire_error **err)
{
    return report_file_check(options, OPT_HTML, "\\.html?$", "an .html", err);
}

/** Writes it whole or not at all. Takes over `text`. */
bool report_file_write(const char *path, char *text, fire_error **err);
