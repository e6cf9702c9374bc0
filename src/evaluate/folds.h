/* One report from several projects, each fitted to another split of the same reviews. */
#pragma once

#include "base/options.h"

/** `project` is the first fold, and `others`, which ends in NULL, has the paths of the rest. In
 *  --outputs, "{fold}" stands for each one's number, from 1. */
json_t *evaluate_folds(fire_project *project, const char *const *others,
                       const fire_options *options, fire_error **err);
