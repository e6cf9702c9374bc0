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

/* Outside quotes, since a text may hold any. NULL if the line has none. */
static const Separator *first_separator(const char *line)
{
    while (*line == '"' && strchr(line + 1, '"'))
        line = strchr(line + 1, '"') + 1;
    while (*line && !separator_of(*line))
        line++;
    return separator_of(*line);
}

/* A spreadsheet that expects another separator shows each line in one cell, and saves it so. */
static bool is_wrapped(const char *line, char separator, size_t width)
{
    const Separator *own = first_separator(line);
    g_auto(Cells) cells = cells_new();
    return *line == '"' && (!own || own->mark != separator) &&
           cells_add_line(&cells, line, (Dialect){own ? own->mark : separator}) &&
           cells_extent(&cells) == 1 && would_fit(cells_at(&cells, 0), separator, width);
}

static char *flaw_of_separator(const char *line, char separator, size_t width)
{
    if (is_wrapped(line, separator, width))
        return g_strdup("the whole row is in one cell; " ONE_CELL_ADVICE);
    const Separator *own = first_separator(line);
    if (!own || own->mark == separator || !would_fit(line, own->mark, width))
        return NULL;
    return g_strdup_printf(MIXED_SEPARATORS, separator_of(separator)->name, own->name);
}

char *row_find_flaw(Record *record, Dialect dialect, size_t width)
{
    bool whole = record->state == RECORD_WHOLE;
    const char *line = record->first_line->str;
    if (whole && is_full(&record->cells, width))
        return NULL;
    char *flaw = width > 1 ? flaw_of_separator(line, dialect.separator, width) : NULL;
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
