/* The page's charts, as inline SVG and HTML that page.css styles. Each appends nothing if the
 * report lacks its figures. */
#pragma once

#include "base/json.h"

/** `system` is "fire" or "outputs". */
typedef void Chart(GString *html, const json_t *report, const char *system);

Chart chart_differences, chart_confusion, chart_calibration, chart_tone, chart_structure,
    chart_aspects;
