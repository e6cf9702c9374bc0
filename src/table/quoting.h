/* Splits lines of delimited text into cells. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** How a quote is written inside a quoted cell. */
typedef enum {
    QUOTES_DOUBLED,
    QUOTES_BACKSLASHED, /* Or doubled: PHP writes both in one file. */
    QUOTES_UNESCAPED,   /* As it is, so only the quote before a separator closes the cell. */
    NO_QUOTING,
} Quoting;

typedef struct {
    char separator;
    Quoting quoting;
} Dialect;

/** A separator that no line holds, which makes each line one cell. */
#define WHOLE_LINES '\n'

typedef struct {
    GString *text;  /* The cells, with a NUL between each two. */
    GArray *starts; /* Of each, as a guint. */
    bool open;      /* The last cell is quoted, and goes on in the next line. */
} Cells;

Cells cells_new(void);
void cells_clear(Cells *cells);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cells, cells_clear)

/** Starts another record. */
void cells_reset(Cells *cells);

/** Takes the record's next line, without its end. Returns false if a quote closes in mid-cell. */
bool cells_add_line(Cells *cells, const char *line, Dialect dialect);

static inline size_t cells_count(const Cells *cells)
{
    return cells->starts->len;
}

static inline const char *cells_at(const Cells *cells, size_t index)
{
    return cells->text->str + g_array_index(cells->starts, guint, index);
}

/** How many there are, up to the last that is not blank. */
size_t cells_extent(const Cells *cells);
