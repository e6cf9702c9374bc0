/* The feature measures of NETE (Li, Zhang and Chen, 2020). A feature is one word. */
#pragma once

#include "base/string_table.h"

#include <stdbool.h>

/** Whether an output holds its reference's feature, which may be NULL. FMR is the share that do. */
bool feature_matches(const char *output, const char *truth, const StringTable *features);

typedef struct {
    double coverage; /* FCR: the share of all features that appear at all. */
    double overlap;  /* DIV: the features that two outputs share, on average. Lower is better. */
} FeatureUse;

FeatureUse feature_use(const char *const *outputs, size_t count, const StringTable *features);
