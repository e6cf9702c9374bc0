#include "cli/arguments.h"

typedef struct {
    fire_options *options;
    fire_error **err;
} Parsing;

/* GLib passes the flag as it was typed: "--output" or "-o". */
static gboolean take_flag(const char *flag, const char *value, void *data, GError **error)
{
    Parsing *parsing = data;
    if (options_set(parsing->options, option_named(flag + strspn(flag, "-")),
                    value ? value : "true", parsing->err))
        return TRUE;
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, flag);
    return FALSE;
}

static void add_flag(GOptionGroup *group, const OptionSpec *spec, GPtrArray *strings)
{
    char *help = spec->fallback ? g_strdup_printf("%s (default: %s)", spec->help, spec->fallback)
                                : g_strdup(spec->help);
    g_ptr_array_add(strings, help);

    /* FILENAME keeps the bytes as typed, whatever the locale. */
    int flags = spec->type == TYPE_SWITCH ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME;
    GOptionEntry entries[] = {
        {spec->name, spec->letter, flags, G_OPTION_ARG_CALLBACK, take_flag, help, spec->argument},
        G_OPTION_ENTRY_NULL,
    };
    g_option_group_add_entries(group, entries);
}

/* GLib leaves "--" in place when a later word starts with a dash. */
static void drop_separator(GStrv words)
{
    while (*words && !g_str_equal(*words, "--"))
        words++;
    g_free(*words);
    for (; *words; words++)
        words[0] = words[1];
}

bool arguments_parse(const Command *command, GStrv *words, fire_options *options, fire_error **err)
{
    g_autofree char *program = g_strconcat("fire ", command->name, NULL);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_set_prgname(program);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, examples);

    Parsing parsing = {options, err};
    GOptionGroup *group = g_option_group_new(NULL, NULL, NULL, &parsing, NULL);
    g_option_context_set_main_group(context, group);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (option_specs[option].uses & command->use)
            add_flag(group, &option_specs[option], strings);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, words, &error))
        return fail(err, FIRE_BAD_INPUT, "%s; see `%s --help`", error->message, program);
    drop_separator(*words);

    size_t count = g_strv_length(*words) - 1;
    if (count < command->least || count > command->most)
        return fail(err, FIRE_BAD_INPUT, "usage: %s %s; see `%s --help`", program,
                    command->arguments, program);
    return true;
}
