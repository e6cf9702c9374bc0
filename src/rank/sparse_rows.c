#include "rank/sparse_rows.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"

enum { ROWS_AT_ONCE = 4096, GRAIN = 16 };

void sparse_rows_clear(SparseRows *rows)
{
    if (rows->borrowed)
        return;
    g_clear_pointer(&rows->first, g_free);
    g_clear_pointer(&rows->cells, g_free);
}

const Cell *sparse_row_find(SparseRow row, uint32_t column)
{
    if (!row.count)
        return NULL;
    const Cell *entry = row.cells;
    for (size_t left = row.count; left > 1; left -= left / 2) {
        const Cell *middle = entry + left / 2 * row.stride;
        entry = middle->column <= column ? middle : entry;
    }
    return entry->column == column ? entry : NULL;
}

size_t sparse_row_copy(SparseRow row, Cell *cells)
{
    if (row.count)
        memcpy(cells, row.cells, row.count * row.stride * sizeof *cells);
    return row.count;
}

typedef struct {
    SparsePlan plan;
    size_t first_row;
    Cell *cells; /* Room for the most that each row may have. */
    uint32_t counts[ROWS_AT_ONCE];
} RowBatch;

static int by_column(const void *a, const void *b)
{
    uint32_t left = ((const Cell *)a)->column, right = ((const Cell *)b)->column;
    return (left > right) - (left < right);
}

static void sort_row(Cell *cells, size_t count, size_t stride)
{
    size_t sorted = 1;
    while (sorted < count && cells[(sorted - 1) * stride].column < cells[sorted * stride].column)
        sorted++;
    if (sorted < count)
        qsort(cells, count, stride * sizeof *cells, by_column);
}

static void write_rows(void *context, size_t begin, size_t end, int worker)
{
    RowBatch *batch = context;
    size_t stride = batch->plan.width + 1;
    for (size_t r = begin; r < end; r++) {
        Cell *cells = batch->cells + r * batch->plan.most * stride;
        batch->counts[r] =
            batch->plan.write(batch->plan.context, batch->first_row + r, cells, worker);
        sort_row(cells, batch->counts[r], stride);
    }
}

static bool append_batch(SparseRows *rows, size_t *capacity, const RowBatch *batch, size_t count,
                         fire_error **err)
{
    size_t stride = rows->width + 1;
    uint32_t *first = rows->first + batch->first_row;
    for (size_t r = 0; r < count; r++) {
        first[r + 1] = first[r] + batch->counts[r];
        if (!try_reserve(rows->cells, capacity, first[r + 1] * stride + 1, err))
            return false;
        memcpy(rows->cells + first[r] * stride, batch->cells + r * batch->plan.most * stride,
               batch->counts[r] * stride * sizeof(Cell));
    }
    return true;
}

bool sparse_rows_build(SparseRows *rows, SparsePlan plan, const fire_options *options,
                       fire_error **err)
{
    *rows = (SparseRows){plan.count, plan.width, try_new(uint32_t, plan.count + 1, err)};
    g_autofree Cell *cells =
        try_new(Cell, MIN(plan.count, ROWS_AT_ONCE) * plan.most * (plan.width + 1), err);
    if (!rows->first || !cells)
        return false;

    size_t capacity = 0;
    for (RowBatch batch = {plan, 0, cells}; batch.first_row < plan.count;
         batch.first_row += ROWS_AT_ONCE) {
        size_t count = MIN(plan.count - batch.first_row, ROWS_AT_ONCE);
        if (!progress_report(options, "learning choices", 0, 0, err))
            return false;
        parallel_for(options_threads(options), count, GRAIN, write_rows, &batch);
        if (!append_batch(rows, &capacity, &batch, count, err))
            return false;
    }
    return true;
}

/* While it fills, first[c + 1] is where column c's next entry goes. */
bool sparse_rows_transpose(const SparseRows *rows, size_t columns, SparseRows *transposed,
                           fire_error **err)
{
    size_t stride = rows->width + 1, entries = rows->first[rows->count];
    *transposed = (SparseRows){columns, rows->width, try_new(uint32_t, columns + 2, err),
                               try_new(Cell, entries * stride, err)};
    uint32_t *first = transposed->first;
    if (!first || !transposed->cells)
        return false;
    for (size_t e = 0; e < entries; e++)
        first[rows->cells[e * stride].column + 2]++;
    for (size_t c = 0; c < columns; c++)
        first[c + 2] += first[c + 1];
    for (uint32_t r = 0; r < rows->count; r++)
        for (size_t e = rows->first[r]; e < rows->first[r + 1]; e++) {
            const Cell *from = rows->cells + e * stride;
            Cell *to = transposed->cells + first[from->column + 1]++ * stride;
            memcpy(to, from, stride * sizeof *to);
            to->column = r;
        }
    return true;
}

void sparse_rows_save(const SparseRows *rows, GByteArray *bytes)
{
    blocks_append(bytes, rows->first, (rows->count + 1) * sizeof *rows->first);
    blocks_append(bytes, rows->cells, rows->first[rows->count] * (rows->width + 1) * sizeof(Cell));
}

bool sparse_rows_load(SparseRows *rows, size_t columns, size_t most, BlockReader *reader,
                      fire_error **err)
{
    size_t stride = rows->width + 1;
    rows->borrowed = true;
    rows->first = (uint32_t *)blocks_expect(reader, sizeof *rows->first, rows->count + 1, err);
    if (!rows->first)
        return false;
    size_t entries = rows->first[rows->count];
    rows->cells = (Cell *)blocks_expect(reader, stride * sizeof(Cell), entries, err);
    if (!rows->cells)
        return false;

    bool sound = true;
    for (size_t r = 0; r < rows->count; r++)
        sound &=
            rows->first[r] <= rows->first[r + 1] && rows->first[r + 1] - rows->first[r] <= most;
    for (size_t e = 0; e < entries; e++)
        sound &= rows->cells[e * stride].column < columns;
    return sound || blocks_damaged(err);
}
