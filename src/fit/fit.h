/* The order of the stages. */
#pragma once

#include "base/options.h"

/** What fire_fit does. Gives the summary of docs/projects.md or, under --dry-run, the estimate. */
json_t *project_fit(const char *path, const char *const *files, const fire_options *options,
                    fire_error **err);
