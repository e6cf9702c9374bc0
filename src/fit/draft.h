/* A generation that is being written beside the live one, in batches. */
#pragma once

#include "fit/fit_state.h"
#include "store/profiles.h"

typedef struct {
    Fit *fit;
    GenerationRef ref;
    Head head; /* As of the transaction under way. */
} Draft;

typedef bool PutFn(Draft *draft, void *context, size_t row, fire_error **err);

/** Calls `put` for each row below `count`, and lets other writers have a turn between batches. */
bool draft_put_in_batches(Draft *draft, const char *stage, size_t count, PutFn *put, void *context,
                          fire_error **err);

static inline bool draft_saw_erasure(const Draft *draft)
{
    return draft->head.erasures != draft->fit->start.erasures;
}
