#include "base/report_file.h"

#include "base/output_file.h"

bool report_file_check(const fire_options *options, Option option, const char *pattern,
                       const char *kind, fire_error **err)
{
    const char *path = options_text(options, option);
    if (!path)
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return fail(err, FIRE_BAD_INPUT, "cannot write %s: there is no folder %s", path, folder);
    if (g_regex_match_simple(pattern, path, G_REGEX_CASELESS, 0))
        return true;
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(err, FIRE_BAD_INPUT, "--%s would replace %s, which is not %s file",
                    option_specs[option].name, path, kind);
    return option != OPT_CSV ||
           fail(err, FIRE_BAD_INPUT, "--csv is \"%s\", expected %s file", path, kind);
}

bool report_file_write(const char *path, char *text, fire_error **err)
{
    g_autofree char *owned = text;
    return output_file_write(path, owned, strlen(owned), err);
}
