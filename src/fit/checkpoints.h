/* A stage's output, saved as it is made. */
#pragma once

#include "fit/stages.h"

/** One of a stage's outputs. A list of them ends with no name. */
typedef struct {
    const char *name;
    GBytes **bytes;
} Output;

/** Sets every output and `fit->reused[stage]` if all were saved under the stage's key. */
bool checkpoint_load(Fit *fit, Stage stage, const Output *outputs, fire_error **err);
bool checkpoint_save(Fit *fit, Stage stage, const Output *outputs, fire_error **err);

/** The same for `fit->mentions`, which are too large for one blob. */
bool checkpoint_load_mentions(Fit *fit, fire_error **err);
bool checkpoint_save_mentions(Fit *fit, fire_error **err);
