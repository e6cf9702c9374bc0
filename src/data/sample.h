/* A table's first rows, for judging a column by its values. */
#pragma once

#include "table/table.h"

#define NO_COLUMN SIZE_MAX

typedef struct Sample Sample;

/** Leaves the table, which must outlive the sample, before its first row. */
Sample *sample_new(Table *table, fire_error **err);
void sample_free(Sample *sample);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

const Table *sample_table(const Sample *sample);
size_t sample_rows(const Sample *sample);

/** The start of the cell; "" for NO_COLUMN. */
const char *sample_cell(const Sample *sample, size_t row, size_t column);

/** Whether the column has a value. If its name is a usual one, any row of the table counts. */
bool sample_is_filled(const Sample *sample, size_t column);

typedef bool CellTest(const char *cell);

/** The share of the column's values that pass the test; NaN if it has none. */
double sample_share(const Sample *sample, size_t column, CellTest *test);

/** How the values of one column go with those of another, the key. */
typedef struct {
    size_t same,
        other;     /* Of the rows whose key came before, those with its first value; the rest. */
    size_t values; /* How many distinct ones there are. */
} Agreement;

Agreement sample_agreement(const Sample *sample, size_t key, size_t column);
