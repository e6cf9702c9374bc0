#include "table/row_flaws.h"

#include "table/separators.h"

static bool is_full(const Cells *cells, size_t width)
{
    return cells_count(cells) >= width && cells_extent(cells) <= width;
}

static bool split_fully(Cells *cells, const char *line, Dialect dialect, size_t width)
{
    cells_reset(cells);
    return cells_add_line(cells, line, dialect) && !cells->open && is_full(cells, width);
}

static bool would_fit(const char *line, char separator, size_t width)
{
    g_auto(Cells) cells = cells_new();
    return split_fully(&cells, line, (Dialect){separator}, width);
}

/* Only the line's first separator counts, since a text may hold any. */
static char *other_separator(const char *line, char usual, size_t width)
{
    while (*line == '"' && strchr(line + 1, '"'))
        line = strchr(line + 1, '"') + 1;
    while (*line && !separator_of(*line))
        line++;
    if (!*line || *line == usual || !would_fit(line, *line, width))
        return NULL;
    return g_strdup_printf(
        "the row is separated by %s, but the header by %s; use one of them in both",
        separator_of(*line)->name, separator_of(usual)->name);
}

/* A spreadsheet that expects another separator shows each line in one cell, and saves it so. */
static bool is_wrapped(const Record *record, char separator, size_t width)
{
    return record->state == RECORD_WHOLE && cells_count(&record->cells) == 1 &&
           would_fit(cells_at(&record->cells, 0), separator, width);
}

char *row_find_flaw(Record *record, Dialect dialect, size_t width)
{
    bool whole = record->state == RECORD_WHOLE;
    const char *line = record->first_line->str;
    if (whole && is_full(&record->cells, width))
        return NULL;
    if (width > 1 && is_wrapped(record, dialect.separator, width))
        return g_strdup("the whole row is in one cell; " ONE_CELL_ADVICE);
    char *flaw = width > 1 ? other_separator(line, dialect.separator, width) : NULL;
    if (flaw || (whole && cells_count(&record->cells) < width))
        return flaw;
    if (whole)
        return g_strdup(
            "the row has more cells than the header; quote text that holds the separator");

    bool mended =
        record->lines == 1 &&
        split_fully(&record->cells, line, (Dialect){dialect.separator, QUOTES_UNESCAPED}, width);
    return mended ? NULL : g_strdup("a quote is out of place; inside quotes, write it twice");
}
