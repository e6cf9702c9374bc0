/* The separators that delimited text may have. */
#pragma once

#include "table/quoting.h"

typedef struct {
    char mark;
    const char *name; /* As in "separated by commas". */
    const char *kind; /* Of a file that has it. */
} Separator;

/** Of two that fit a file equally, the earlier is taken. */
static const Separator separators[] = {
    {',', "commas", "CSV"},
    {'\t', "tabs", "TSV"},
    {';', "semicolons", "CSV with semicolons"},
    {'|', "bars", "CSV with bars"},
};

enum { SEPARATORS = G_N_ELEMENTS(separators) };

/** NULL if `mark` is none. */
static inline const Separator *separator_of(char mark)
{
    for (size_t s = 0; s < SEPARATORS; s++)
        if (separators[s].mark == mark)
            return &separators[s];
    return NULL;
}
