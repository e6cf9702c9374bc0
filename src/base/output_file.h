/* A file that appears whole or not at all. Until then it has no name, where the file system allows
 * that, so even a process that is killed leaves nothing behind. */
#pragma once

#include "base/error.h"

typedef struct OutputFile OutputFile;

OutputFile *output_file_new(const char *path, fire_error **err);

/** Without output_file_commit, leaves the path as it was. */
void output_file_free(OutputFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OutputFile, output_file_free)

/** A path that this process can open to write the contents. */
const char *output_file_draft(const OutputFile *file);

/** Puts what was written on disk, and in the place of whatever was at the path. */
bool output_file_commit(OutputFile *file, fire_error **err);

/** All of that at once. */
bool output_file_write(const char *path, const void *bytes, size_t size, fire_error **err);
