/* Scoped cleanup for the public handles. */
#pragma once

#include "fire.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fire_project, fire_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fire_result, fire_result_free)
