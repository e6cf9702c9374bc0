/* A stage's output, saved as it is made. */
#pragma once

#include "fit/fit_state.h"

/** Sets the stage's artifacts and `fit->reused[stage]` if all were saved under its key, and else
 *  clears them. */
bool checkpoint_load(Fit *fit, Stage stage, fire_error **err);
bool checkpoint_save(Fit *fit, Stage stage, fire_error **err);

/** The same for `fit->mentions`, which are too large for one blob. */
bool checkpoint_load_mentions(Fit *fit, fire_error **err);
bool checkpoint_save_mentions(Fit *fit, fire_error **err);

/** The same for a note on these mentions, which must hold no review's words. With none saved it
 *  gives JSON's null. */
json_t *checkpoint_load_note(Fit *fit, const char *name, fire_error **err);
bool checkpoint_save_note(Fit *fit, const char *name, const json_t *note, fire_error **err);
