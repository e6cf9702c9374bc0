#include "table/records.h"

#include "table/input.h"

#include <stdlib.h>

/* Where a line starts. */
typedef struct {
    off_t offset;
    size_t line;
} LinePosition;

struct Records {
    FILE *file;
    Dialect dialect;
    char *line;
    size_t capacity;
    LinePosition next;
    Record record;
};

static void seek(Records *records, LinePosition position)
{
    records->next = position;
    fseeko(records->file, position.offset, SEEK_SET);
}

Records *records_new(FILE *file, Dialect dialect)
{
    Records *records = g_new(Records, 1);
    *records = (Records){file, dialect,
                         .record = {.cells = cells_new(), .first_line = g_string_new(NULL)}};
    seek(records, (LinePosition){0, 1});
    return records;
}

void records_free(Records *records)
{
    if (!records)
        return;
    cells_clear(&records->record.cells);
    g_string_free(records->record.first_line, TRUE);
    free(records->line);
    g_free(records);
}

static bool read_line(Records *records)
{
    ssize_t length = getline(&records->line, &records->capacity, records->file);
    if (length <= 0)
        return false;
    records->line[strcspn(records->line, "\n")] = '\0';
    records->next = (LinePosition){records->next.offset + length, records->next.line + 1};
    return true;
}

/* Starts with the line that has been read. A quote that was never meant to open a cell would take
 * good rows with it, so those are read again. */
static RecordState read_cells(Records *records, off_t start)
{
    Cells *cells = &records->record.cells;
    LinePosition below_opening = records->next;
    do {
        if (records->next.offset - start > MAX_ROW_BYTES)
            return RECORD_TOO_LONG;
        size_t before = cells_count(cells);
        bool sound = cells_add_line(cells, records->line, records->dialect);
        if (cells_count(cells) > before)
            below_opening = records->next;
        if (!sound) {
            seek(records, below_opening);
            return RECORD_STRAY_QUOTE;
        }
    } while (cells->open && read_line(records));
    return cells->open ? RECORD_UNCLOSED : RECORD_WHOLE;
}

Record *records_next(Records *records)
{
    Record *record = &records->record;
    LinePosition start = records->next;
    if (record->state == RECORD_TOO_LONG || !read_line(records))
        return NULL;
    cells_reset(&record->cells);
    g_string_assign(record->first_line, records->line);
    record->state = read_cells(records, start.offset);
    record->line = start.line;
    record->lines = records->next.line - start.line;
    return record;
}
