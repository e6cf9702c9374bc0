/* The end of a fit: its results become the project's live generation. */
#pragma once

#include "fit/stages.h"

/** Writes the generation in short batches while the old one answers, catches up with what was
 *  added and erased meanwhile, and then lets it take over. Gives the summary. */
json_t *publish(Fit *fit, fire_error **err);
