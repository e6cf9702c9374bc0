/* A sparse matrix by rows, with `width` values in each entry. */
#pragma once

#include "base/options.h"
#include "rank/blocks.h"

/** An entry is its column, and then its values. A row's entries are by rising column. */
typedef union {
    uint32_t column;
    float value;
} Cell;

typedef struct {
    size_t count, width;
    uint32_t *first; /* Row r has the entries from first[r] up to first[r + 1]. */
    Cell *cells;
    bool borrowed;
} SparseRows;

void sparse_rows_clear(SparseRows *rows);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SparseRows, sparse_rows_clear)

typedef struct {
    const Cell *cells;
    size_t count, stride;
} SparseRow;

/** A row that is out of range is empty. */
static inline SparseRow sparse_row(const SparseRows *rows, size_t row)
{
    size_t stride = rows->width + 1;
    if (row >= rows->count)
        return (SparseRow){NULL, 0, stride};
    return (SparseRow){rows->cells + rows->first[row] * stride,
                       rows->first[row + 1] - rows->first[row], stride};
}

static inline const Cell *sparse_entry(SparseRow row, size_t entry)
{
    return row.cells + entry * row.stride;
}

/** The entry in that column, or NULL. */
const Cell *sparse_row_find(SparseRow row, uint32_t column);

/** Copies a row's entries, and returns how many there are. */
size_t sparse_row_copy(SparseRow row, Cell *cells);

/** Writes one row's entries, in any order, and returns how many there are. */
typedef size_t RowWriter(void *context, size_t row, Cell *cells, int worker);

typedef struct {
    size_t count, width;
    size_t most; /* Entries in a row. */
    RowWriter *write;
    void *context;
} SparsePlan;

/** Writes the rows in parallel. `options` gives threads and progress. */
bool sparse_rows_build(SparseRows *rows, SparsePlan plan, const fire_options *options,
                       fire_error **err);

/** Row c of `transposed` has column c of `rows`, whose columns must be below `columns`. */
bool sparse_rows_transpose(const SparseRows *rows, size_t columns, SparseRows *transposed,
                           fire_error **err);

void sparse_rows_save(const SparseRows *rows, GByteArray *bytes);

#define ANY_COLUMN SIZE_MAX

/** `rows` has its count and width already, and borrows the rest from the reader's bytes. */
bool sparse_rows_load(SparseRows *rows, size_t columns, size_t most, BlockReader *reader,
                      fire_error **err);
