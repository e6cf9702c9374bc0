#include "query/question.h"

#include <math.h>

#define QUESTION(name) extern const Question name##_question;
#include "questions.def"
#undef QUESTION

static const Question *const questions[] = {
#define QUESTION(name) &name##_question,
#include "questions.def"
#undef QUESTION
};

/* Every question takes it. */
static const Argument fields_argument = {"fields", ARGUMENT_TEXTS};

static const Question *question_named(const char *name, fire_error **err)
{
    for (size_t q = 0; q < G_N_ELEMENTS(questions); q++)
        if (g_strcmp0(questions[q]->name, name) == 0)
            return questions[q];
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t q = 0; q < G_N_ELEMENTS(questions); q++)
        g_string_append_printf(known, "%s%s", q ? ", " : "", questions[q]->name);
    g_autofree char *typed = g_utf8_make_valid(name ? name : "", -1);
    return fail_null(err, FIRE_BAD_INPUT, "there is no question \"%s\", expected one of %s", typed,
                     known->str);
}

char *id_from_json(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value) && json_real_value(value) == floor(json_real_value(value)))
        return g_strdup_printf("%.0f", json_real_value(value));
    return json_string_length(value) ? g_strdup(json_string_value(value)) : NULL;
}

/* As it would be typed, for g_free. NULL if it stands for nothing, as a form's empty field does. */
static bool read_text(const char *name, const json_t *value, char **text, fire_error **err)
{
    *text = id_from_json(value);
    if (!*text && (json_is_real(value) || json_is_boolean(value)))
        *text = json_to_exact_line(value);
    return *text || json_is_null(value) || json_is_string(value) ||
           fail(err, FIRE_BAD_INPUT, "%s is an %s, expected text or a number", name,
                json_is_array(value) ? "array" : "object");
}

static json_t *read_texts(const char *name, const json_t *value, bool many, fire_error **err)
{
    g_autoptr(json_t) texts = json_array();
    bool listed = many && json_is_array(value);
    for (size_t t = 0; t < (listed ? json_array_size(value) : 1); t++) {
        g_autofree char *text = NULL;
        if (!read_text(name, listed ? json_array_get(value, t) : value, &text, err))
            return NULL;
        if (text)
            json_array_append_new(texts, json_string(text));
    }
    return g_steal_pointer(&texts);
}

static bool take_argument(const Argument *argument, json_t *value, json_t *arguments,
                          fire_error **err)
{
    bool many = argument->type == ARGUMENT_TEXTS, one = argument->type == ARGUMENT_TEXT;
    g_autoptr(json_t) read =
        many || one ? read_texts(argument->name, value, many, err) : json_incref(value);
    if (read && !json_is_null(value))
        json_object_set(arguments, argument->name, one ? json_array_get(read, 0) : read);
    return read != NULL;
}

static bool take_option(const Question *question, const char *key, const json_t *value,
                        fire_options *options, fire_error **err)
{
    g_autofree char *name = g_strdelimit(g_strdup(key), "_", '-');
    Option option = option_named(name);
    unsigned uses = option < OPTION_COUNT ? option_specs[option].uses : 0;
    bool of_handle = (uses & OF_HANDLE) && question->project != NO_PROJECT;
    if (!(uses & question->use) || (uses & PROGRAM_ONLY) || of_handle)
        return fail(err, FIRE_BAD_INPUT, "the question \"%s\" does not use \"%s\"%s",
                    question->name, key, of_handle ? "; give it to fire_open" : "");

    g_autoptr(json_t) texts = read_texts(key, value, option_specs[option].type == TYPE_LIST, err);
    for (size_t t = 0; t < json_array_size(texts); t++)
        if (!options_set(options, option, json_string_value(json_array_get(texts, t)), err))
            return false;
    return texts != NULL;
}

static const Argument *argument_named(const Question *question, const char *name)
{
    for (size_t a = 0; a < MOST_ARGUMENTS; a++)
        if (g_strcmp0(question->arguments[a].name, name) == 0)
            return &question->arguments[a];
    return NULL;
}

static bool read_input(const Question *question, json_t *input, json_t *arguments,
                       fire_options *options, fire_error **err)
{
    const char *key;
    json_t *value;
    json_object_foreach (input, key, value) {
        const Argument *argument = g_str_equal(key, fields_argument.name)
                                       ? &fields_argument
                                       : argument_named(question, key);
        if (!(argument ? take_argument(argument, value, arguments, err)
                       : take_option(question, key, value, options, err)))
            return false;
    }
    for (size_t a = 0; a < MOST_ARGUMENTS; a++)
        if (question->arguments[a].required &&
            !json_object_get(arguments, question->arguments[a].name))
            return fail(err, FIRE_BAD_INPUT, "the %s is missing or empty",
                        question->arguments[a].name);
    return true;
}

/* Of an object, or of each in an array. One that reports an error is left whole. */
static void keep_fields(json_t *answer, const char *const *fields)
{
    size_t index;
    json_t *member;
    json_array_foreach (answer, index, member)
        keep_fields(member, fields);
    if (json_object_get(answer, "error"))
        return;

    const char *key;
    void *next;
    json_object_foreach_safe (answer, next, key, member)
        if (!g_strv_contains(fields, key))
            json_object_del(answer, key);
}

static Answer run_question(const Question *question, fire_project *project, json_t *arguments,
                           const fire_options *options, fire_error **err)
{
    g_auto(GStrv) fields = argument_texts(arguments, fields_argument.name);
    json_object_del(arguments, fields_argument.name);
    Answer whole = question->answer ? question->answer(project, arguments, options, err)
                                    : (Answer){question->run(project, arguments, options, err)};
    if (!fields)
        return whole;
    json_t *value = answer_to_json(whole);
    answer_clear(&whole);
    keep_fields(value, (const char *const *)fields);
    return (Answer){value};
}

Answer question_ask(fire_project *project, const char *name, json_t *input,
                    const fire_options *options, fire_error **err)
{
    const Question *question = question_named(name, err);
    g_autoptr(json_t) arguments = json_object();
    g_autoptr(fire_options) settled = options_copy(options);
    bool ok = question &&
              (project || question->project != NEEDS_PROJECT ||
               fail(err, FIRE_BAD_INPUT, "the question \"%s\" needs an open project", name)) &&
              read_input(question, input, arguments, settled, err);
    return ok ? run_question(question, project, arguments, settled, err) : (Answer){0};
}

GStrv argument_texts(const json_t *arguments, const char *name)
{
    const json_t *array = json_object_get(arguments, name);
    GStrv texts = array ? g_new0(char *, json_array_size(array) + 1) : NULL;
    for (size_t t = 0; array && t < json_array_size(array); t++)
        texts[t] = g_strdup(json_string_value(json_array_get(array, t)));
    return texts;
}

GStrv argument_paths(const json_t *arguments, const char *name)
{
    GStrv paths = argument_texts(arguments, name);
    for (char **path = paths; path && *path; path++) {
        g_autofree char *decoded = g_filename_from_uri(*path, NULL, NULL);
        if (decoded)
            g_set_str(path, decoded);
    }
    return paths;
}

bool answer_row(json_t *answer, const char *row, const fire_options *options, fire_error **err)
{
    if (!options_takes_rows(options))
        return json_array_append_new(answer, json_loads(row, 0, NULL)) == 0 ||
               fail(err, FIRE_NO_MEMORY, "no memory for the answer");
    return options_give_row(options, row) || fail(err, FIRE_CANCELLED, "stopped by the caller");
}
