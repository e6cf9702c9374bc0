/* Answers of `insights` and `reviews` as tables, in the format that the path's extension names. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/** A workbook gets a sheet for each of the answer's lists; any other format, only the topics. */
bool insights_write_sheets(const json_t *answer, const char *path, fire_error **err);

bool reviews_write_sheet(const json_t *reviews, const char *path, fire_error **err);
