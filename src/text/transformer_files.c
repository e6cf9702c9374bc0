#include "text/transformer_files.h"

#include "base/json.h"
#include "text/pooling.h"

char *transformer_network_path(const char *folder, fire_error **err)
{
    static const char *const places[] = {"model.onnx", "onnx/model.onnx"};
    for (size_t p = 0; p < G_N_ELEMENTS(places); p++) {
        g_autofree char *path = g_build_filename(folder, places[p], NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return fail_null(err, FIRE_BAD_INPUT, "%s is not a folder with model.onnx or onnx/model.onnx",
                     folder);
}

char *transformer_file_checksum(const char *path, fire_error **err)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, FALSE, &problem);
    if (!mapped)
        return fail_null(err, FIRE_IO, "%s", problem->message);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(mapped);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

char *transformer_fingerprint(const char *vocabulary, const char *network, const char *settings)
{
    g_autofree char *all = g_strjoin(" ", vocabulary, network, settings, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

/* Only what changes a vector counts, so that a whole copy of a repository matches its download. */
static char *describe_settings(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "tokenizer_config.json", NULL);
    g_autoptr(json_t) tokenizer = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    static const char *const poolings[] = {
        [POOLING_MEAN] = "", [POOLING_CLS] = "cls ", [POOLING_MAX] = "max "};
    Pooling pooling;
    pooling_read(folder, &pooling, NULL); /* What it refuses is reported when the model loads. */
    return g_strconcat(json_is_false(json_object_get(tokenizer, "do_lower_case")) ? "cased " : "",
                       json_is_false(json_object_get(tokenizer, "strip_accents")) ? "accents " : "",
                       poolings[pooling], NULL);
}

char *transformer_folder_fingerprint(const char *folder, fire_error **err)
{
    g_autofree char *network_path = transformer_network_path(folder, err);
    g_autofree char *vocabulary_path = g_build_filename(folder, "vocab.txt", NULL);
    g_autofree char *network = network_path ? transformer_file_checksum(network_path, err) : NULL;
    g_autofree char *vocabulary = network ? transformer_file_checksum(vocabulary_path, err) : NULL;
    g_autofree char *settings = describe_settings(folder);
    return vocabulary ? transformer_fingerprint(vocabulary, network, settings) : NULL;
}
