/* The report as files: those of --html, --csv and --latex. */
#pragma once

#include "base/options.h"

/** Call it before minutes of work. No file of another kind, such as the project, is replaced. */
bool report_files_check(const fire_options *options, fire_error **err);

/** `title` says what was evaluated. */
bool report_files_write(const json_t *report, const char *title, const fire_options *options,
                        fire_error **err);
