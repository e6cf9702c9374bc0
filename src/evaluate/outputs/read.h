/* The formats of --outputs. */
#pragma once

#include "evaluate/outputs/outputs.h"

/** `data` may be NULL. */
Output *output_read(const char *system, const char *path, const EvalData *data,
                    const fire_options *options, fire_error **err);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
