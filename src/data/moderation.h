/* Columns that say whether the shop shows a review: status=spam, published=false, hidden=1. */
#pragma once

#include "data/where.h"

typedef struct Moderation Moderation;

/** Heeds no column under --keep-unpublished, and never one that --where tests. */
Moderation *moderation_new(const Table *table, const Where *where, const fire_options *options);
void moderation_free(Moderation *moderation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Moderation, moderation_free)

/** A column that marks the table's current row as not shown, or NO_COLUMN. */
size_t moderation_objection(const Moderation *moderation, const Table *table);

bool is_moderation_column(const char *name);
