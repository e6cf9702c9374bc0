/* How the vectors of a text's tokens become one, as a sentence-transformers folder describes it. */
#pragma once

#include "base/error.h"

typedef enum { POOLING_MEAN, POOLING_CLS, POOLING_MAX } Pooling;

/** From the folder's modules.json and the pooling module's config.json; with neither, the mean.
 *  Fails if they ask for anything more, such as a Dense module. */
bool pooling_read(const char *folder, Pooling *pooling, fire_error **err);

/** From `tokens` [length][width] to `vector` [width]. */
void pooling_apply(Pooling pooling, const float *tokens, size_t length, size_t width,
                   float *vector);
