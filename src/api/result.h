/* The public form of a JSON answer. */
#pragma once

#include "base/json.h"
#include "fire.h"

/** Takes over `value`. NULL gives NULL. */
fire_result *result_new(json_t *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fire_result, fire_result_free)
