#include "rank/blocks.h"

#include <stdint.h>

static size_t padding_after(size_t size)
{
    return -size % sizeof(uint64_t);
}

void blocks_append(GByteArray *bytes, const void *array, size_t size)
{
    uint64_t header = size, zero = 0;
    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    if (size)
        g_byte_array_append(bytes, array, (guint)size);
    g_byte_array_append(bytes, (const guint8 *)&zero, (guint)padding_after(size));
}

bool blocks_damaged(fire_error **err)
{
    return fail(err, FIRE_BAD_INPUT, "the project's ranking is damaged; fit again");
}

const void *blocks_next(BlockReader *reader, size_t size, size_t *count, fire_error **err)
{
    size_t left = (size_t)(reader->end - reader->at);
    const uint64_t *header = (const uint64_t *)reader->at;
    if (left < sizeof *header || left % sizeof *header || *header > left - sizeof *header ||
        *header % size) {
        blocks_damaged(err);
        return NULL;
    }
    *count = *header / size;
    reader->at += sizeof *header + *header + padding_after(*header);
    return header + 1;
}

const void *blocks_expect(BlockReader *reader, size_t size, size_t count, fire_error **err)
{
    size_t found = 0;
    const void *array = blocks_next(reader, size, &found, err);
    return array && (found == count || blocks_damaged(err)) ? array : NULL;
}
