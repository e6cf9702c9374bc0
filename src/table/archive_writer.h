/* Writes a zip archive, by minizip. */
#pragma once

#include "table/spool.h"

typedef struct ArchiveWriter ArchiveWriter;

ArchiveWriter *archive_writer_new(const char *path, fire_error **err);
void archive_writer_free(ArchiveWriter *archive);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ArchiveWriter, archive_writer_free)

/** Adds a part that holds `text` and then, unless it is NULL, the finished spool. */
bool archive_writer_add(ArchiveWriter *archive, const char *part, const char *text, Spool *more,
                        fire_error **err);

bool archive_writer_finish(ArchiveWriter *archive, fire_error **err);
