#include "text/pooling.h"

#include "base/json.h"

#include <math.h>

#define ADVICE "export the whole model to ONNX, with an output named sentence_embedding"

/* sentence-transformers saves either a flag for each mode, or one mode's name. */
static const struct {
    const char *flag, *name;
    Pooling pooling;
} modes[] = {
    {"pooling_mode_mean_tokens", "mean", POOLING_MEAN},
    /* This differs from the mean only in length, and vectors are scaled to a length of 1. */
    {"pooling_mode_mean_sqrt_len_tokens", "mean_sqrt_len_tokens", POOLING_MEAN},
    {"pooling_mode_cls_token", "cls", POOLING_CLS},
    {"pooling_mode_max_tokens", "max", POOLING_MAX},
};

/* Leaves *value NULL if there is no such file. */
static bool load_optional(const char *path, json_t **value, fire_error **err)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    json_error_t trouble;
    *value = json_load_file(path, 0, &trouble);
    return *value || fail(err, FIRE_BAD_INPUT, "%s is not JSON: %s", path, trouble.text);
}

static bool find_pooling_module(const char *folder, char **module_folder, fire_error **err)
{
    g_autofree char *path = g_build_filename(folder, "modules.json", NULL);
    g_autoptr(json_t) modules = NULL;
    if (!load_optional(path, &modules, err))
        return false;

    size_t m;
    const json_t *module;
    json_array_foreach (modules, m, module) {
        const char *type = json_text_at(module, "type") ? json_text_at(module, "type") : "";
        if (g_str_has_suffix(type, ".Pooling") && json_text_at(module, "path"))
            g_set_str(module_folder, json_text_at(module, "path"));
        else if (!g_str_has_suffix(type, ".Transformer") && !g_str_has_suffix(type, ".Normalize"))
            return fail(err, FIRE_BAD_INPUT,
                        "%s lists the module \"%s\", which FIRE cannot run; " ADVICE, path, type);
    }
    return true;
}

/* The folder may be a partial copy, with no modules.json. */
static bool check_no_dense_folder(const char *folder, fire_error **err)
{
    g_autofree char *path = g_build_filename(folder, "2_Dense", NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           fail(err, FIRE_BAD_INPUT, "%s is a module that FIRE cannot run; " ADVICE, path);
}

/* The modes that are asked for, joined by " and ", for g_free. */
static char *modes_in(json_t *config)
{
    const json_t *named = json_object_get(config, "pooling_mode");
    if (json_array_size(named) == 1)
        named = json_array_get(named, 0);
    if (named && !json_is_null(named))
        return json_is_string(named) ? g_strdup(json_string_value(named)) : json_to_line(named);

    GString *asked = g_string_new(NULL);
    const char *key;
    json_t *value;
    json_object_foreach (config, key, value)
        if (g_str_has_prefix(key, "pooling_mode_") && json_is_true(value))
            g_string_append_printf(asked, "%s%s", asked->len ? " and " : "", key);
    return g_string_free(asked, FALSE);
}

static bool read_mode(const char *path, Pooling *pooling, fire_error **err)
{
    g_autoptr(json_t) config = NULL;
    if (!load_optional(path, &config, err))
        return false;
    g_autofree char *asked = modes_in(config);
    for (size_t m = 0; m < G_N_ELEMENTS(modes); m++)
        if (g_str_equal(asked, modes[m].flag) || g_str_equal(asked, modes[m].name)) {
            *pooling = modes[m].pooling;
            return true;
        }
    return !*asked ||
           fail(err, FIRE_BAD_INPUT,
                "%s asks for %s, expected one of mean, cls and max pooling; " ADVICE, path, asked);
}

bool pooling_read(const char *folder, Pooling *pooling, fire_error **err)
{
    *pooling = POOLING_MEAN;
    g_autofree char *module_folder = g_strdup("1_Pooling");
    if (!find_pooling_module(folder, &module_folder, err) || !check_no_dense_folder(folder, err))
        return false;
    g_autofree char *path = g_build_filename(folder, module_folder, "config.json", NULL);
    return read_mode(path, pooling, err);
}

void pooling_apply(Pooling pooling, const float *tokens, size_t length, size_t width, float *vector)
{
    size_t pooled = pooling == POOLING_CLS ? 1 : length;
    for (size_t d = 0; d < width; d++)
        vector[d] = pooling == POOLING_MAX ? -INFINITY : 0;
    for (const float *token = tokens; token < tokens + pooled * width; token += width)
        for (size_t d = 0; d < width; d++)
            vector[d] = pooling == POOLING_MAX ? fmaxf(vector[d], token[d])
                                               : vector[d] + token[d] / (float)pooled;
}
