#include "table/spool.h"

#include <errno.h>
#include <unistd.h>

static bool fail_to_write(fire_error **err)
{
    return fail(err, FIRE_IO, "cannot write a temporary file in %s: %s; TMPDIR names the folder",
                g_get_tmp_dir(), g_strerror(errno));
}

Spool *spool_new(fire_error **err)
{
    g_autofree char *name = NULL;
    int descriptor = g_file_open_tmp("fire-XXXXXX", &name, NULL);
    if (descriptor < 0) {
        fail_to_write(err);
        return NULL;
    }
    unlink(name);

    Spool *spool = g_new(Spool, 1);
    spool->file = fdopen(descriptor, "w+");
    g_snprintf(spool->path, sizeof spool->path, "/dev/fd/%d", descriptor);
    return spool;
}

void spool_free(Spool *spool)
{
    if (spool)
        fclose(spool->file);
    g_free(spool);
}

/* The failed write's errno is gone by now, so another write finds the cause. */
bool spool_check(const Spool *spool, fire_error **err)
{
    if (!ferror(spool->file))
        return true;
    errno = EIO;
    fputc('\n', spool->file);
    fflush(spool->file);
    return fail_to_write(err);
}

bool spool_finish(Spool *spool, fire_error **err)
{
    return spool_check(spool, err) && (fseek(spool->file, 0, SEEK_SET) == 0 || fail_to_write(err));
}
