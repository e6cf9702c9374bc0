/* --html: the report as one page, with no script and no outside request. */
#pragma once

#include "base/json.h"

/** For g_free. */
char *page_of(const json_t *report, const char *title);
