/* Says which of a file's columns are missing, or were chosen and gave nothing. */
#pragma once

#include "data/roles.h"
#include "data/sample.h"

/** `lone_item` is the reviews' item if there is no column for one. */
void column_warnings(const Sample *sample, const size_t columns[ROLES], const char *lone_item,
                     const fire_options *options);
