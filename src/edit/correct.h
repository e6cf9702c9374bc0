/* What `fire correct` does. Safe from many threads and processes. */
#pragma once

#include "project/project.h"

/** `action` is "rename", "merge", "hide" or "show", and `aspect` a name or a number. `other` is the
 *  new name, the aspect to merge into, or NULL. Gives the correction as it is listed. */
json_t *project_correct(fire_project *project, const char *action, const char *aspect,
                        const char *other, fire_error **err);

/** Withdraws the correction with this number, and gives it as it was listed. */
json_t *project_undo(fire_project *project, const char *number, fire_error **err);

/** An array of {"number", "action", "aspect", "to", "applied"}, oldest first. */
json_t *project_corrections(fire_project *project, fire_error **err);
