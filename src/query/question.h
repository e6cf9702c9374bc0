/* The table of questions: all that C, the command line and HTTP can ask. Each file NAME.c in
 * questions/ defines `const Question NAME_question`, and the build lists them. */
#pragma once

#include "base/options.h"
#include "query/answer.h"

typedef enum {
    ARGUMENT_TEXT,  /* A whole number is taken as its digits, and empty text as nothing. */
    ARGUMENT_TEXTS, /* An array of such, or just one. */
    ARGUMENT_JSON,  /* The question checks it. */
} ArgumentType;

/** An input that is no option. */
typedef struct {
    const char *name;
    ArgumentType type;
    bool required;
} Argument;

typedef enum { NEEDS_PROJECT, PROJECT_OPTIONAL, NO_PROJECT } ProjectUse;

enum { MOST_ARGUMENTS = 6 };

/** `arguments` is an object, whose members have their types. */
typedef json_t *QuestionFn(fire_project *project, const json_t *arguments,
                           const fire_options *options, fire_error **err);

/** The same for a question that gives explanations. */
typedef Answer AnswerFn(fire_project *project, const json_t *arguments, const fire_options *options,
                        fire_error **err);

typedef struct {
    const char *name;
    QuestionFn *run;
    OptionUse use; /* Selects its options. */
    Argument arguments[MOST_ARGUMENTS];
    ProjectUse project;
    AnswerFn *answer; /* In place of `run`. */
} Question;

/** Checks `input`, an object of arguments and options, and answers. Its options go on top of
 * `options`. */
Answer question_ask(fire_project *project, const char *name, json_t *input,
                    const fire_options *options, fire_error **err);

/** An ARGUMENT_TEXTS, for g_strfreev; NULL if it was not given. */
GStrv argument_texts(const json_t *arguments, const char *name);

/** The same for paths. JSON cannot hold one that is not UTF-8, so that comes as a file: URI. */
GStrv argument_paths(const json_t *arguments, const char *name);

/** The text of a string or a whole number, for g_free; NULL for anything else, and for "". */
char *id_from_json(const json_t *value);

/** Gives one element of a long answer to the caller's row function or, if there is none, adds it to
 * `answer`. */
bool answer_row(json_t *answer, const char *row, const fire_options *options, fire_error **err);
