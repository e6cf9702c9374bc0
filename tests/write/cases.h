/* Explanations for tests, stated in the JSON of an answer. What is left out is empty. */
#pragma once

#include "explain/explanation.h"

/** Borrows the JSON's text. */
Explanation *explanation_from_json(const json_t *json);

/** `members` are JSON in single quotes, and replace those of a plain positive. Sets *json, which
 *  must outlive the result. */
Explanation *explanation_stated(const char *members, json_t **json);

void assert_matches(const char *text, const char *pattern, bool wanted);
