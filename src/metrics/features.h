/* The feature measures of NETE (Li, Zhang and Chen, 2020). A feature is one word. */
#pragma once

#include "base/string_table.h"

typedef struct {
    double matching; /* FMR: the share of outputs that hold their row's true feature. */
    double coverage; /* FCR: the share of all features that appear at all. */
    double overlap;  /* DIV: the features that two outputs share, on average. Lower is better. */
} FeatureUse;

/** `truths[p]` is the feature of the reference for `outputs[p]`, or NULL. */
FeatureUse feature_use(const char *const *outputs, const char *const *truths, size_t count,
                       const StringTable *features);
