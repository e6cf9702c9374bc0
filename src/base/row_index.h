/* Rows grouped by a small number, such as their user's: a counting sort. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/** Group g has rows[first[g]] up to rows[first[g + 1]], in their own order. */
typedef struct {
    uint32_t *first, *rows;
    size_t groups;
} RowIndex;

/** A row's group. One that is not below the number of groups leaves the row out. */
typedef uint32_t GroupFn(const void *context, size_t row);

bool row_index_build(RowIndex *index, size_t rows, size_t groups, GroupFn *group_of,
                     const void *context, fire_error **err);
void row_index_clear(RowIndex *index);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowIndex, row_index_clear)

/** A group that is out of range has none. */
static inline const uint32_t *rows_of(const RowIndex *index, size_t group, size_t *count)
{
    *count = group < index->groups ? index->first[group + 1] - index->first[group] : 0;
    return *count ? index->rows + index->first[group] : index->rows;
}
