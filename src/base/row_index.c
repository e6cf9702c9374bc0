#include "base/row_index.h"

#include "base/memory.h"

/* While it fills, first[g + 1] is where group g's next row goes. */
bool row_index_build(RowIndex *index, size_t rows, size_t groups, GroupFn *group_of,
                     const void *context, fire_error **err)
{
    *index = (RowIndex){try_new(uint32_t, groups + 2, err), try_new(uint32_t, rows, err), groups};
    if (!index->first || !index->rows)
        return false;
    for (size_t r = 0; r < rows; r++) {
        size_t g = group_of(context, r);
        if (g < groups)
            index->first[g + 2]++;
    }
    for (size_t g = 0; g < groups; g++)
        index->first[g + 2] += index->first[g + 1];
    for (size_t r = 0; r < rows; r++) {
        size_t g = group_of(context, r);
        if (g < groups)
            index->rows[index->first[g + 1]++] = (uint32_t)r;
    }
    return true;
}

void row_index_clear(RowIndex *index)
{
    g_free(index->first);
    g_free(index->rows);
}
