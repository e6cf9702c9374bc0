/* An xlsx workbook (ECMA-376): its sheets, and what their cells refer to. */
#pragma once

#include "table/archive.h"

typedef struct {
    char *name;
    char *part;
    bool hidden;
} Worksheet;

/** How a cell shows its number. */
typedef struct {
    bool is_date;
    int digits; /* Zeros in front make up this many: the format 000 shows 7 as 007. */
} CellStyle;

typedef struct {
    Archive *archive;
    GArray *sheets;
    GPtrArray *strings;
    GArray *styles;
    bool from_1904; /* Days count from 1904, not 1900. */
} Workbook;

Workbook *workbook_open(const Spool *spool, fire_error **err);
void workbook_free(Workbook *workbook);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_free)

/** Gathers a string's runs, without the phonetic guides between them. Call it for every tag. */
typedef struct {
    GString *text;
    bool in_guide;
} RichText;

void rich_text_open(RichText *rich, const char *name);
void rich_text_close(RichText *rich, const char *name, const char *text);

/** Whether `text` starts like _x000D_, which stands for a character that XML cannot hold. */
bool xlsx_is_escape(const char *text);
