/* Reads delimited text a record at a time. A record is a line, or several if a quoted cell has line
 * breaks. */
#pragma once

#include "table/quoting.h"

#include <stdio.h>

typedef enum {
    RECORD_WHOLE,
    RECORD_STRAY_QUOTE, /* The next record starts below the line on which that cell began. */
    RECORD_UNCLOSED,    /* The file ends inside its quotes. */
    RECORD_TOO_LONG,    /* No record follows it. */
} RecordState;

typedef struct {
    RecordState state;
    Cells cells;
    size_t line, lines;  /* Its first, from 1, and how many it has. */
    GString *first_line; /* As the file has it. */
} Record;

typedef struct Records Records;

/** Starts at the top of `file`, whose lines end in "\n" and hold no NUL. */
Records *records_new(FILE *file, Dialect dialect);
void records_free(Records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_free)

/** Valid until the next call. NULL at the end, or if ferror is set. */
Record *records_next(Records *records);
