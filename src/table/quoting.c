/* RFC 4180, and what exports do besides: spaces around quotes, quotes in a cell that has none
 * around it, and other ways to escape. The time is linear in the bytes.
 *
 * DuckDB's reader is not used for this. It keeps some 80 kB for each column, and a copy of a broken
 * record for each cell too many, and it cannot say where to go on after a stray quote. */
#include "table/quoting.h"

Cells cells_new(void)
{
    return (Cells){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint))};
}

void cells_clear(Cells *cells)
{
    if (!cells->text)
        return;
    g_string_free(cells->text, TRUE);
    g_array_unref(cells->starts);
    *cells = (Cells){0};
}

void cells_reset(Cells *cells)
{
    g_string_truncate(cells->text, 0);
    g_array_set_size(cells->starts, 0);
    cells->open = false;
}

static const char *after_spaces(const char *at)
{
    return at + strspn(at, " ");
}

static bool ends_cell(const char *at, Dialect dialect)
{
    at = after_spaces(at);
    return !*at || *at == dialect.separator;
}

/* As in `"Best" buy`, where the line's last two quotes are part of the text. */
static bool starts_quotation(const char *quote, Dialect dialect)
{
    const char *next = strchr(quote + 1, '"');
    return next && !ends_cell(next + 1, dialect) && !strchr(next + 1, '"');
}

static bool opens_cell(const char *at, Dialect dialect)
{
    return *at == '"' && dialect.quoting != NO_QUOTING &&
           !(dialect.quoting == QUOTES_UNESCAPED && starts_quotation(at, dialect));
}

static bool closes_cell(const char *at, Dialect dialect)
{
    return *at == '"' &&
           (dialect.quoting == QUOTES_UNESCAPED ? ends_cell(at + 1, dialect) : at[1] != '"');
}

/* Each `take` appends to the last cell, and returns where it stopped. */

static const char *take_until(Cells *cells, const char *at, const char *stops)
{
    size_t length = strcspn(at, stops);
    g_string_append_len(cells->text, at, (gssize)length);
    return at + length;
}

static const char *take_quoted(Cells *cells, const char *at, Dialect dialect)
{
    const char *marks = dialect.quoting == QUOTES_BACKSLASHED ? "\"\\" : "\"";
    while (*(at = take_until(cells, at, marks)) && !closes_cell(at, dialect)) {
        if (dialect.quoting != QUOTES_UNESCAPED && at[1] && strchr(marks, at[1]))
            at++;
        g_string_append_c(cells->text, *at++);
    }
    cells->open = !*at;
    return cells->open ? at : after_spaces(at + 1);
}

static const char *take_cell(Cells *cells, const char *at, Dialect dialect)
{
    if (cells_count(cells))
        g_string_append_c(cells->text, '\0');
    g_array_append_vals(cells->starts, &(guint){cells->text->len}, 1);
    if (opens_cell(after_spaces(at), dialect))
        return take_quoted(cells, after_spaces(at) + 1, dialect);
    return take_until(cells, at, (char[]){dialect.separator, '\0'});
}

bool cells_add_line(Cells *cells, const char *line, Dialect dialect)
{
    if (cells->open)
        g_string_append_c(cells->text, '\n');
    const char *at = (cells->open ? take_quoted : take_cell)(cells, line, dialect);
    while (*at == dialect.separator)
        at = take_cell(cells, at + 1, dialect);
    return !*at;
}

size_t cells_extent(const Cells *cells)
{
    size_t extent = cells_count(cells);
    while (extent && !*after_spaces(cells_at(cells, extent - 1)))
        extent--;
    return extent;
}
