/* The options that a project remembers from its last fit. */
#pragma once

#include "base/options.h"

/** Sets those of a manifest's options that `use` takes, unless they were given or --forget names
 *  them. It says which: a remembered --scale could otherwise misread a new file in silence. */
bool saved_options_apply(fire_options *options, const json_t *manifest, OptionUse use,
                         fire_error **err);
