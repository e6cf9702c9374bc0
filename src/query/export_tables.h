/* The tables that `fire export` writes. Each adds to *rows. */
#pragma once

#include "project/snapshot.h"

bool write_reviews(const Reviews *reviews, const char *path, size_t *rows, fire_error **err);

typedef bool TableFn(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err);

TableFn write_mentions, write_aspects, write_columns, write_predictions;
