/* The public form of a JSON answer. */
#pragma once

#include "base/handles.h"
#include "base/json.h"

/** Takes over `value`. NULL gives NULL. */
fire_result *result_new(json_t *value);
