/* --outputs: another system's sentences. */
#pragma once

#include "evaluate/sentences.h"

/** Reads PETER's or PEPLER's format from a .txt file, and a table from any other. Given a study, a
 *  table's pairs must be its test rows; given NULL, the table must carry its references. */
Sentences *outputs_read(const EvalData *data, const fire_options *options, fire_error **err);
