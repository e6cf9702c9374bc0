/* All of --outputs: their names, and the rows that they share. */
#pragma once

#include "evaluate/outputs/output.h"

/** Of Output, in the order of --outputs. `data` may be NULL. */
GPtrArray *outputs_read(const EvalData *data, const fire_options *options, fire_error **err);

/** Whether they name users and items of the project, as PETER's and PEPLER's records do not. */
bool outputs_are_of_project(const GPtrArray *outputs);

/** Keeps the test rows that every output has, in one order. Returns them, of uint32_t. */
GArray *outputs_keep_shared_rows(GPtrArray *outputs, const EvalData *data, fire_error **err);

/** Where one of those outputs brings its own references or features, gives them to `sentences`, so
 *  that every system is compared with the same. */
void outputs_share_references(const GPtrArray *outputs, Sentences *sentences);

/** For outputs of no project. Shuffles them, and pairs with the first each one that has the same
 * references. */
void outputs_pair_by_reference(GPtrArray *outputs, const fire_options *options);
