/* What `fire export` does. docs/projects.md describes the tables. */
#pragma once

#include "project/project.h"

/** Writes a table to `path`, in the format that its extension names, whole or not at all. Gives
 *  {"table", "path", "rows"}; a booster has no rows. */
json_t *project_export(fire_project *project, const char *table, const char *path,
                       const fire_options *options, fire_error **err);
