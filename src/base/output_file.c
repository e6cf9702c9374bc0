#include "base/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

struct OutputFile {
    char *path;
    char *temporary; /* The draft's name, while it has one. */
    int descriptor;
    char draft[32];
};

static bool written(bool ok, const OutputFile *file, fire_error **err)
{
    return ok || fail(err, FIRE_IO, "cannot write %s: %s", file->path, g_strerror(errno));
}

static char *temporary_name(const OutputFile *file)
{
    return g_strdup_printf("%s.%08x", file->path, g_random_int());
}

static bool open_draft(OutputFile *file)
{
    g_autofree char *folder = g_path_get_dirname(file->path);
    file->descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (file->descriptor >= 0)
        return true;
    g_autofree char *name = temporary_name(file);
    file->descriptor = open(name, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    file->temporary = file->descriptor >= 0 ? g_steal_pointer(&name) : NULL;
    return file->temporary;
}

OutputFile *output_file_new(const char *path, fire_error **err)
{
    g_autoptr(OutputFile) file = g_new0(OutputFile, 1);
    file->path = g_strdup(path);
    if (!written(open_draft(file), file, err))
        return NULL;
    g_snprintf(file->draft, sizeof file->draft, "/dev/fd/%d", file->descriptor);
    return g_steal_pointer(&file);
}

void output_file_free(OutputFile *file)
{
    if (!file)
        return;
    if (file->temporary)
        g_unlink(file->temporary);
    g_clear_fd(&file->descriptor, NULL);
    g_free(file->temporary);
    g_free(file->path);
    g_free(file);
}

const char *output_file_draft(const OutputFile *file)
{
    return file->draft;
}

/* A link cannot replace a file, so the draft gets another name first. */
static bool name_draft(OutputFile *file)
{
    g_autofree char *name = temporary_name(file);
    if (linkat(AT_FDCWD, file->draft, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0)
        file->temporary = g_steal_pointer(&name);
    return file->temporary;
}

bool output_file_commit(OutputFile *file, fire_error **err)
{
    if (!written(g_fsync(file->descriptor) == 0 && (file->temporary || name_draft(file)) &&
                     g_rename(file->temporary, file->path) == 0,
                 file, err))
        return false;
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

bool output_file_write(const char *path, const void *bytes, size_t size, fire_error **err)
{
    g_autoptr(OutputFile) file = output_file_new(path, err);
    for (size_t done = 0; file && done < size;) {
        ssize_t count = write(file->descriptor, (const char *)bytes + done, size - done);
        if (!written(count > 0, file, err))
            return false;
        done += (size_t)count;
    }
    return file && output_file_commit(file, err);
}
