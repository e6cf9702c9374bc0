/* --preset: the paper's best settings for one of its data sets. */
#pragma once

#include "base/options.h"

/** Sets each of the preset's options that was not given, so call it before a project's remembered
 *  options are recalled. Warns of what still differs from the paper. Does nothing with no preset.
 */
bool presets_apply(fire_options *options, fire_error **err);
