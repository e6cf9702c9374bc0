#include "project/saved_options.h"

#include "base/progress.h"

static bool forget(json_t *remembered, const fire_options *options, fire_error **err)
{
    for (const char *const *typed = options_list(options, OPT_FORGET); *typed; typed++) {
        const char *name = *typed + strspn(*typed, "-");
        Option option = option_named(name);
        if (option == OPTION_COUNT || !(option_specs[option].uses & REMEMBERED))
            return fail(err, FIRE_BAD_INPUT, "--forget: a project remembers no option \"%s\"",
                        name);
        json_object_del(remembered, name);
    }
    return true;
}

static void describe(GString *text, const OptionSpec *spec, const json_t *values)
{
    for (size_t v = 0; v < json_array_size(values); v++) {
        const char *value = json_string_value(json_array_get(values, v));
        g_string_append_printf(text, " --%s", spec->name);
        if (spec->type != TYPE_SWITCH)
            g_string_append_printf(text, " %s", value);
    }
}

bool saved_options_apply(fire_options *options, const json_t *manifest, OptionUse use,
                         fire_error **err)
{
    g_autoptr(json_t) remembered = json_deep_copy(json_object_get(manifest, "options"));
    if (!forget(remembered, options, err))
        return false;

    g_autoptr(GString) recalled = g_string_new(NULL);
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionSpec *spec = &option_specs[option];
        if (!(spec->uses & use))
            json_object_del(remembered, spec->name);
        else if (!options_given(options, option))
            describe(recalled, spec, json_object_get(remembered, spec->name));
    }
    if (recalled->len)
        progress_warn(options, "as in the last fit:%s (--forget OPTION drops one)", recalled->str);
    return options_recall(options, remembered, err);
}
