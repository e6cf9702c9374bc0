/* The one table of options, for the library, the command line, the server and the manual.
 * Its rows are in options/, a file for each topic. */
#pragma once

#include "base/error.h"
#include "base/json.h"

#include <stdint.h>

typedef enum {
#define OPTION(id, ...) OPT_##id,
#include "base/options/all.def"
#undef OPTION
    OPTION_COUNT
} Option;

typedef enum { TYPE_SWITCH, TYPE_INTEGER, TYPE_REAL, TYPE_TEXT, TYPE_CHOICE, TYPE_LIST } OptionType;

/** The calls that take an option. */
typedef enum {
    NO_OPTIONS = 0,
    FOR_INSPECT = 1 << 0,
    FOR_FIT = 1 << 1,
    FOR_ASPECTS = 1 << 2,
    FOR_EXPLAIN = 1 << 3,
    FOR_RECOMMEND = 1 << 4,
    FOR_EVALUATE = 1 << 5,
    FOR_ADD = 1 << 6,
    FOR_ERASE = 1 << 7,
    FOR_CORRECT = 1 << 8,
    FOR_EXPORT = 1 << 9,
    FOR_SERVE = 1 << 10,
    FOR_SHAP = 1 << 11,
    FOR_DEMO = 1 << 12,
    FOR_SIMILAR = 1 << 13,
    FOR_INSIGHTS = 1 << 14,
    FOR_REVIEWS = 1 << 15,
    FOR_TAG = 1 << 16,
    FOR_ALL = (1 << 17) - 1, /* The commands. */
    FOR_SEARCH = 1 << 17,
    FOR_SYNTHETIC = 1 << 18,
    FOR_READING = FOR_INSPECT | FOR_TAG | FOR_FIT | FOR_ADD | FOR_DEMO,
    FOR_LIBRARY = FOR_ALL & ~(FOR_SERVE | FOR_DEMO),
    REMEMBERED = 1 << 24,   /* A project keeps it for the next fit. */
    PROGRAM_ONLY = 1 << 25, /* The library has an argument or a result in its place. */
    OF_HANDLE = 1 << 26,    /* An open project takes it from fire_open alone. */
} OptionUse;

typedef struct {
    const char *name;
    OptionType type;
    unsigned uses;
    const char *help;
    const char *argument; /* As help shows it. For TYPE_CHOICE, the choices: "linked|paper". */
    const char *fallback; /* The default, as it would be typed; NULL for none. */
    double least, most;   /* For numbers. */
    char letter;          /* The short flag, if any. */
} OptionSpec;

extern const OptionSpec option_specs[OPTION_COUNT];

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fire_options, fire_options_free)

/** By its name or its letter. OPTION_COUNT if there is none. */
Option option_named(const char *name);

fire_options *options_copy(const fire_options *options);

/** Checks and sets a value. A TYPE_LIST option gains one more. */
bool options_set(fire_options *options, Option option, const char *value, fire_error **err);
void options_unset(fire_options *options, Option option);

/* The readers take NULL for the defaults. With no value they give false, 0 or NULL. */
bool options_given(const fire_options *options, Option option);
bool options_switch(const fire_options *options, Option option);
int64_t options_integer(const fire_options *options, Option option);
double options_real(const fire_options *options, Option option);
const char *options_text(const fire_options *options, Option option);
bool options_is(const fire_options *options, Option option, const char *choice);

/** Every value given, ending in NULL; never NULL itself. */
const char *const *options_list(const fire_options *options, Option option);

/** --threads, or else the number of processors. */
int options_threads(const fire_options *options);

/** The REMEMBERED options that were given, as an object of names and values. */
json_t *options_remembered(const fire_options *options);

/** Sets each option in such an object, unless it was given already. */
bool options_recall(fire_options *options, json_t *remembered, fire_error **err);

/** Calls the progress function, if there is one. Stages use progress.h. */
bool options_notify(const fire_options *options, const char *stage, size_t done, size_t total,
                    const char *note);

/* The row function, likewise. */
bool options_takes_rows(const fire_options *options);
bool options_give_row(const fire_options *options, const char *row);
