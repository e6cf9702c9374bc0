/* The (feature, opinion, sentence, tone) tuples that aspect-based recommenders train on. */
#pragma once

#include "query/export_tables.h"

TableFn write_tuples;
