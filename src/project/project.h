/* An open project, as the rest of the library sees it. Safe from many threads. */
#pragma once

#include "base/handles.h"
#include "base/options.h"

fire_project *project_open(const char *path, const fire_options *options, fire_error **err);
void project_free(fire_project *project);

const char *project_path(const fire_project *project);

/** The encoder, threads and progress function that it was opened with. */
const fire_options *project_options(const fire_project *project);

/** As saved_options_apply, from the last fit. */
bool project_apply_saved_options(fire_project *project, fire_options *options, OptionUse use,
                                 fire_error **err);
