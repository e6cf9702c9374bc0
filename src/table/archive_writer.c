#include "table/archive_writer.h"

#include <errno.h>
#include <mz.h>
#include <mz_strm.h>
#include <mz_zip.h>
#include <mz_zip_rw.h>

enum { CHUNK = 1 << 16 };

struct ArchiveWriter {
    void *writer;
};

/* minizip's own codes say only that a write failed. */
static bool written(bool ok, fire_error **err)
{
    return ok || fail(err, FIRE_IO, "%s", g_strerror(errno));
}

ArchiveWriter *archive_writer_new(const char *path, fire_error **err)
{
    g_autoptr(ArchiveWriter) archive = g_new(ArchiveWriter, 1);
    archive->writer = mz_zip_writer_create();
    return written(mz_zip_writer_open_file(archive->writer, path, 0, false) == MZ_OK, err)
               ? g_steal_pointer(&archive)
               : NULL;
}

void archive_writer_free(ArchiveWriter *archive)
{
    if (archive)
        mz_zip_writer_delete(&archive->writer);
    g_free(archive);
}

static bool put_bytes(ArchiveWriter *archive, const char *bytes, size_t length)
{
    return mz_zip_writer_entry_write(archive->writer, bytes, (int32_t)length) == (int32_t)length;
}

static bool put_spool(ArchiveWriter *archive, Spool *spool)
{
    g_autofree char *chunk = g_malloc(CHUNK);
    for (size_t length; (length = fread(chunk, 1, CHUNK, spool->file));)
        if (!put_bytes(archive, chunk, length))
            return false;
    return !ferror(spool->file);
}

/* Spreadsheets are wary of Zip64, which minizip would use for a part of unknown size. */
bool archive_writer_add(ArchiveWriter *archive, const char *part, const char *text, Spool *more,
                        fire_error **err)
{
    mz_zip_file entry = {.filename = part,
                         .compression_method = MZ_COMPRESS_METHOD_DEFLATE,
                         .zip64 = MZ_ZIP64_DISABLE,
                         .modified_date = time(NULL)};
    if (!written(mz_zip_writer_entry_open(archive->writer, &entry) == MZ_OK, err))
        return false;
    bool ok = put_bytes(archive, text, strlen(text)) && (!more || put_spool(archive, more));
    return written(mz_zip_writer_entry_close(archive->writer) == MZ_OK && ok, err);
}

/* minizip does not report a failure of its last, buffered write. */
bool archive_writer_finish(ArchiveWriter *archive, fire_error **err)
{
    errno = 0;
    return written(mz_zip_writer_close(archive->writer) == MZ_OK && errno != ENOSPC &&
                       errno != EFBIG && errno != EDQUOT,
                   err);
}
