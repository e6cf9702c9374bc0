/* An answer of `insights` as one web page that a manager can send on. It names no reviewer. */
#pragma once

#include "base/json.h"

/** For g_free. */
char *insights_report(const json_t *answer);
