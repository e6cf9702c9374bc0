/* What a fit tells of itself. docs/projects.md lists the keys. */
#pragma once

#include "fit/stages.h"

/** All but the counts of reviews, users and items, which change as long as the generation lives. */
json_t *summary_new(const Fit *fit, const Profiles *items);
