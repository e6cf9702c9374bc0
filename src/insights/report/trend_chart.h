/* The report's charts of an answer's "trend", as inline SVG that web/insights.css styles. */
#pragma once

#include "base/json.h"

/** Ratings over the number of reviews, with a step for each of `changes`, which may be NULL. */
void chart_ratings(GString *html, const json_t *trend, const json_t *changes);

/** A small one of a topic's share of the reviews. */
void chart_share(GString *html, const json_t *trend, const json_t *topic);
