/* Explanations for tests, stated in the JSON of an answer. What is left out is empty. */
#pragma once

#include "explain/explanation.h"

/** Borrows the JSON's text. */
Explanation *explanation_from_json(const json_t *json);
