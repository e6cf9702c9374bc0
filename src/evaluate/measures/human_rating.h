/* The paper's human check: people rate the extractions and the verdicts, from 1 to 5. */
#pragma once

#include "evaluate/sentences.h"

/** Writes up to 100 rows of each task, with an empty rating. `data` is NULL if the sentences are
 *  not of its rows, and then there are no extractions. */
bool sheet_write(const char *path, const Sentences *sentences, const EvalData *data,
                 fire_error **err);

/** Reports each task's mean and deviation over the filled sheets of --filled-sheet. */
bool sheets_summarise(json_t *report, const fire_options *options, fire_error **err);
