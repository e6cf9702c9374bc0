/* The tables of `fire export` that --events and --catalog read back. They need no model. Each adds
 * to *rows. */
#pragma once

#include "project/project.h"

bool write_events(fire_project *project, const char *path, size_t *rows, fire_error **err);
bool write_catalog(fire_project *project, const char *path, size_t *rows, fire_error **err);
