/* Finds where a table starts, among the titles and remarks that people put above it. */
#pragma once

#include "table/format.h"

#include <glib.h>

typedef struct {
    size_t preamble; /* Records above the data. */
    GStrv names;     /* NULL if there is no header. */
    size_t known;    /* How many of them the format knows. */
    size_t width;
    size_t rows;    /* Of those seen, how many hold anything, from the header down, ... */
    size_t fitting; /* ... and how many of those have `width` cells. */
} TableHeader;

/** `records` are the first of the file, each a GStrv. */
TableHeader header_find(const GPtrArray *records, const TableFormat *format);

/** How many of the cells are names that the format knows. */
size_t header_count_known(GStrv cells, const TableFormat *format);

void header_clear(TableHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableHeader, header_clear)
