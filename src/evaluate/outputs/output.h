/* One file of --outputs: another system's sentences, predicted ratings or ranked lists. */
#pragma once

#include "evaluate/sentences.h"

typedef struct {
    uint32_t item; /* In its output's `listed_items`. */
    double rank;
} ListedItem;

/** It holds either rows or lists. */
typedef struct {
    char *system;

    Sentences *rows;
    bool has_text, has_ratings;
    bool has_references, has_features; /* Its own, in place of the project's. */

    GHashTable *lists; /* From a user's id to a GArray of ListedItem, best first. */
    StringTable *listed_items;
} Output;

/** `data` may be NULL. */
Output *output_read(const char *system, const char *path, const EvalData *data,
                    const fire_options *options, fire_error **err);
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
