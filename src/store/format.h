/* The project file's formats, for the files of this folder. Format 1 is schema.sql. Format 2 adds
 * the files of format2/, each of which makes new tables, indexes and triggers, fills them from what
 * format 1 holds, and needs none of the others. None may alter a table of format 1. */
#pragma once

#include "store/connection.h"

/** The bytes of a project with nothing in it. `path` is for messages. */
GBytes *format_empty_project(const char *path, fire_error **err);

/** Notes the format that the file has now, and refuses one that is not ours or is too new. The
 *  tables that an older one lacks then read as empty, so no query has to know of formats. */
bool format_check(Store *store, fire_error **err);

/** Brings the file to the newest format, as part of a write transaction. */
bool format_upgrade(Store *store, fire_error **err);
