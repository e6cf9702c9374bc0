/* Arrays laid end to end in one run of bytes, and read where they lie. */
#pragma once

#include "base/error.h"

void blocks_append(GByteArray *bytes, const void *array, size_t size);

/** What is left to read. It must start where malloc's memory does, or where a block does. */
typedef struct {
    const char *at, *end;
} BlockReader;

/** The next array, with *count elements of `size` bytes; NULL if the bytes hold no such thing. */
const void *blocks_next(BlockReader *reader, size_t size, size_t *count, fire_error **err);

/** The same, for an array whose length is known. */
const void *blocks_expect(BlockReader *reader, size_t size, size_t count, fire_error **err);

/** Says that the blocks are not as they were written. Returns false. */
bool blocks_damaged(fire_error **err);
