/* Turns people's files, and programs' JSON, into a catalog. An attribute's name is put in lower
 * case, with "_" between its words, so that every source spells it alike. */
#pragma once

#include "base/options.h"
#include "data/catalog.h"

/** Reads the files of --catalog as one, and warns of rows that it skips. Unless `report` is NULL,
 *  *report becomes the "catalog" of `fire inspect --json`. */
Catalog *catalog_read(const fire_options *options, json_t **report, fire_error **err);

/** Reads an array of {item}, each with any attributes; null asks for one's removal. Nothing is
 *  skipped: one bad item fails them all, by its position. */
Catalog *catalog_from_json(const json_t *array, fire_error **err);
