/* What the figures mean, in plain words. */
#pragma once

#include "base/json.h"

/** Adds "verdict": {"headline", "aspects_help", "findings": [{"topic", "good", "text"}]}.
 *  "good" and "aspects_help" are null where the figures do not say. */
void verdict_add(json_t *report);
