#include "text/download.h"

#include "base/http.h"
#include "text/transformer_files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#define REPOSITORY "Xenova/all-MiniLM-L6-v2"
#define REVISION "751bff37182d3f1213fa05d7196b954e230abad9"
#define UNCHECKED "unchecked"

typedef struct {
    const char *name, *remote, *sha256;
} ModelFile;

static const ModelFile model_files[] = {
    {"vocab.txt", "vocab.txt", "07eced375cec144d27c900241f3e339478dec958f92fddbc551f295c992038a3"},
    {"model.onnx", "onnx/model.onnx",
     "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e"},
};

static bool is_cached(const char *folder, const ModelFile *file)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *url_of(const ModelFile *file)
{
    const char *mirror = g_getenv("HF_ENDPOINT");
    return g_build_path("/", mirror && *mirror ? mirror : "https://huggingface.co", REPOSITORY,
                        "resolve", REVISION, file->remote, NULL);
}

static bool check_sum(const char *path, const char *url, const char *wanted, fire_error **err)
{
    g_autofree char *found = transformer_file_checksum(path, err);
    if (!found)
        return false;
    return g_str_equal(found, wanted) ||
           fail(err, FIRE_IO, "%s has the SHA-256 checksum %s, expected %s", url, found, wanted);
}

/* Also what a killed process left: under the lock, nobody else is writing. */
static void remove_unchecked(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (g_str_has_prefix(name, UNCHECKED)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_unlink(path);
        }
}

static bool lock_folder(const char *folder, int *lock, fire_error **err)
{
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    if (g_mkdir_with_parents(folder, 0777) == 0)
        *lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return (*lock >= 0 && flock(*lock, LOCK_EX) == 0) ||
           fail(err, FIRE_IO, "cannot write in %s: %s", folder, g_strerror(errno));
}

static bool fetch(const char *folder, const ModelFile *file, const fire_options *options,
                  fire_error **err)
{
    g_autofd int lock = -1;
    if (!lock_folder(folder, &lock, err))
        return false;
    if (is_cached(folder, file)) /* By the process that we waited for. */
        return true;

    g_autofree char *url = url_of(file);
    g_autofree char *unchecked = g_build_filename(folder, UNCHECKED, NULL);
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    bool ok = http_download(url, unchecked, "downloading the encoder", options, err) &&
              check_sum(unchecked, url, file->sha256, err) &&
              (g_rename(unchecked, path) == 0 ||
               fail(err, FIRE_IO, "cannot write %s: %s", path, g_strerror(errno)));
    remove_unchecked(folder);
    return ok;
}

char *download_encoder(const fire_options *options, fire_error **err)
{
    g_autofree char *folder =
        g_build_filename(g_get_user_cache_dir(), "fire", "encoder-" REVISION, NULL);
    for (size_t f = 0; f < G_N_ELEMENTS(model_files); f++)
        if (!is_cached(folder, &model_files[f]) && !fetch(folder, &model_files[f], options, err)) {
            error_prefix(err, "cannot get the encoder (offline, give its folder with --encoder)");
            return NULL;
        }
    return g_steal_pointer(&folder);
}

char *download_fingerprint(void)
{
    return transformer_fingerprint(model_files[0].sha256, model_files[1].sha256, "");
}
