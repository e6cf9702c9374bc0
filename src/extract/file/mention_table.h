/* Mentions as a table of their own, with no project: what `fire tag` writes and `fit --mentions`
 * reads. docs/extraction.md has the columns. */
#pragma once

#include "base/options.h"
#include "extract/mentions.h"

/** All that the tagger reads of a review, so a row finds it in any partition of the reviews. */
uint64_t text_digest(const Review *review);

bool mention_table_write(const char *path, const Reviews *reviews, const Mentions *mentions,
                         fire_error **err);

/** The rows of the files (a list that ends in NULL), for every review but those in PART_NONE.
 *  Warns of rows that belong to no review. */
Mentions *mention_table_read(const char *const *paths, const Reviews *reviews,
                             const fire_options *options, fire_error **err);
