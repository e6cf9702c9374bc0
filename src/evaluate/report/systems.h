/* The systems that a report compares. */
#pragma once

#include "base/json.h"

/** Whether it is FIRE or one of its baselines, and not one of --outputs. */
bool system_is_ours(const char *system);

/** A system as people read it: "Biases alone". */
const char *system_label(const char *system);

/** The keys of the report's systems, borrowed: FIRE, those of --outputs, then the baselines. */
GPtrArray *systems_in_order(const json_t *report);
