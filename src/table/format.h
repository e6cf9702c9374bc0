/* What a caller knows of a file before it is read. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *encoding; /* NULL for UTF-8. */
    const char *sheet;    /* Of a workbook; NULL for the one that holds a table. */
    bool no_header;       /* The columns are then named "1", "2" and so on. */
    bool header_optional; /* There is a header only if `knows` finds one. */

    /* Tells the header from the titles above it, and which separator is the true one. */
    bool (*knows)(const char *column_name, const void *data);
    const void *data;
} TableFormat;
