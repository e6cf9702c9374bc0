#include "base/options.h"

#include <math.h>

const OptionSpec option_specs[OPTION_COUNT] = {
#define OPTION(id, ...) [OPT_##id] = {__VA_ARGS__},
#include "base/options/all.def"
#undef OPTION
};

struct fire_options {
    GStrv values[OPTION_COUNT]; /* As typed; NULL where not given. */
    fire_progress_fn *progress;
    void *progress_data;
    fire_row_fn *rows;
    void *rows_data;
};

fire_options *fire_options_new(void)
{
    return g_new0(fire_options, 1);
}

void fire_options_free(fire_options *options)
{
    for (Option option = 0; options && option < OPTION_COUNT; option++)
        g_strfreev(options->values[option]);
    g_free(options);
}

fire_options *options_copy(const fire_options *options)
{
    if (!options)
        return fire_options_new();
    fire_options *copy = g_memdup2(options, sizeof *options);
    for (Option option = 0; option < OPTION_COUNT; option++)
        copy->values[option] = g_strdupv(options->values[option]);
    return copy;
}

Option option_named(const char *name)
{
    Option option = 0;
    while (option < OPTION_COUNT && !g_str_equal(option_specs[option].name, name) &&
           !(*name && !name[1] && option_specs[option].letter == *name))
        option++;
    return option;
}

static bool check_number(const OptionSpec *spec, const char *value, fire_error **err)
{
    char *end;
    double number = g_ascii_strtod(value, &end);
    bool whole = spec->type == TYPE_INTEGER;
    if (end != value && !*end && number >= spec->least && number <= spec->most &&
        (!whole || number == floor(number)))
        return true;
    return fail(err, FIRE_BAD_INPUT, "--%s is \"%s\", expected a %snumber from %.15g to %.15g",
                spec->name, value, whole ? "whole " : "", spec->least, spec->most);
}

static bool check_choice(const char *name, const char *choices, const char *value, fire_error **err)
{
    g_auto(GStrv) allowed = g_strsplit(choices, "|", -1);
    if (g_strv_contains((const char *const *)allowed, value))
        return true;
    g_autofree char *listed = g_strjoinv(" or ", allowed);
    return fail(err, FIRE_BAD_INPUT, "--%s is \"%s\", expected %s", name, value, listed);
}

static bool check_value(const OptionSpec *spec, const char *value, fire_error **err)
{
    if (!value || !g_utf8_validate(value, -1, NULL))
        return fail(err, FIRE_BAD_INPUT, "--%s needs a value, in UTF-8", spec->name);
    switch (spec->type) {
    case TYPE_SWITCH:
        return check_choice(spec->name, "true|false", value, err);
    case TYPE_CHOICE:
        return check_choice(spec->name, spec->argument, value, err);
    case TYPE_INTEGER:
    case TYPE_REAL:
        return check_number(spec, value, err);
    default:
        return true;
    }
}

bool options_set(fire_options *options, Option option, const char *value, fire_error **err)
{
    if (!check_value(&option_specs[option], value, err))
        return false;

    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    if (option_specs[option].type == TYPE_LIST)
        g_strv_builder_addv(values, (const char **)options_list(options, option));
    g_strv_builder_add(values, value);
    options_unset(options, option);
    options->values[option] = g_strv_builder_end(values);
    return true;
}

void options_unset(fire_options *options, Option option)
{
    g_strfreev(g_steal_pointer(&options->values[option]));
}

bool fire_options_set(fire_options *options, const char *name, const char *value, fire_error **err)
{
    Option option = option_named(name);
    if (option == OPTION_COUNT)
        return fail(err, FIRE_BAD_INPUT, "there is no option \"%s\"", name);
    unsigned uses = option_specs[option].uses;
    if (!(uses & FOR_LIBRARY) || (uses & PROGRAM_ONLY))
        return fail(err, FIRE_BAD_INPUT, "the option \"%s\" is for the command line only", name);
    return options_set(options, option, value, err);
}

bool options_given(const fire_options *options, Option option)
{
    return options && options->values[option];
}

const char *options_text(const fire_options *options, Option option)
{
    return options_given(options, option) ? options->values[option][0]
                                          : option_specs[option].fallback;
}

const char *const *options_list(const fire_options *options, Option option)
{
    static const char *const none[] = {NULL};
    return options_given(options, option) ? (const char *const *)options->values[option] : none;
}

bool options_is(const fire_options *options, Option option, const char *choice)
{
    return g_strcmp0(options_text(options, option), choice) == 0;
}

bool options_switch(const fire_options *options, Option option)
{
    return options_is(options, option, "true");
}

double options_real(const fire_options *options, Option option)
{
    const char *text = options_text(options, option);
    return text ? g_ascii_strtod(text, NULL) : 0;
}

int64_t options_integer(const fire_options *options, Option option)
{
    return (int64_t)options_real(options, option);
}

int options_threads(const fire_options *options)
{
    return options_given(options, OPT_THREADS) ? (int)options_integer(options, OPT_THREADS)
                                               : (int)g_get_num_processors();
}

json_t *options_remembered(const fire_options *options)
{
    json_t *remembered = json_object();
    for (Option option = 0; option < OPTION_COUNT; option++) {
        const OptionSpec *spec = &option_specs[option];
        if (!(spec->uses & REMEMBERED) || !options_given(options, option))
            continue;
        json_t *values = json_array();
        for (const char *const *value = options_list(options, option); *value; value++)
            json_array_append_new(values, json_string(*value));
        json_object_set_new(remembered, spec->name, values);
    }
    return remembered;
}

bool options_recall(fire_options *options, json_t *remembered, fire_error **err)
{
    for (Option option = 0; option < OPTION_COUNT; option++) {
        if (options_given(options, option))
            continue;
        const json_t *values = json_object_get(remembered, option_specs[option].name);
        for (size_t v = 0; v < json_array_size(values); v++)
            if (!options_set(options, option, json_string_value(json_array_get(values, v)), err))
                return false;
    }
    return true;
}

void fire_options_set_progress(fire_options *options, fire_progress_fn *progress, void *data)
{
    options->progress = progress;
    options->progress_data = data;
}

bool options_notify(const fire_options *options, const char *stage, size_t done, size_t total,
                    const char *note)
{
    return !options || !options->progress ||
           options->progress(options->progress_data, stage, done, total, note);
}

void fire_options_set_rows(fire_options *options, fire_row_fn *rows, void *data)
{
    options->rows = rows;
    options->rows_data = data;
}

bool options_takes_rows(const fire_options *options)
{
    return options && options->rows;
}

bool options_give_row(const fire_options *options, const char *row)
{
    return options->rows(options->rows_data, row);
}
