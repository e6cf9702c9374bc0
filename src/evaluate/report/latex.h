/* The report's tables for a paper. */
#pragma once

#include "base/json.h"

/** A table environment for each, to \input in a document that uses booktabs. For g_free. */
char *latex_of(const json_t *report);
