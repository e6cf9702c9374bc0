/* FIRE turns reviews into recommendations, each with one sentence that says why.
 *
 * A call that can fail returns false or NULL and, unless `err` is NULL, sets *err to an error
 * that you free. Every _free and _close accepts NULL. A `const` result is borrowed from its
 * argument. All text is UTF-8. The library never prints and never exits.
 */
#ifndef FIRE_H
#define FIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FIRE_API __attribute__((visibility("default")))

/* The version of this header. Calls that came after 0.1 say so. */
#define FIRE_VERSION_MAJOR 0
#define FIRE_VERSION_MINOR 2
#define FIRE_VERSION_PATCH 0
#define FIRE_VERSION "0.2.0"

/** The version of the library that is loaded, which may be later. */
FIRE_API const char *fire_version(void);

/* Errors */

typedef struct fire_error fire_error;

/** More kinds may be added. */
typedef enum {
    FIRE_BAD_INPUT = 1, /**< A wrong argument, option or file; the message says what to change. */
    FIRE_NOT_FOUND,     /**< The project does not know that user, item or aspect. */
    FIRE_BUSY,          /**< Another process holds the project; try again later. */
    FIRE_CANCELLED,     /**< Stopped by the progress function or a budget; a refit resumes. */
    FIRE_IO,            /**< The disk or the network failed. */
    FIRE_NO_MEMORY,
    FIRE_BACKEND, /**< A library or an LLM that FIRE relies on failed. */
} fire_error_kind;

FIRE_API fire_error_kind fire_error_get_kind(const fire_error *error);
FIRE_API const char *fire_error_get_message(const fire_error *error);
FIRE_API void fire_error_free(fire_error *error);

/* Options. Wherever a call takes them, NULL means the defaults. Threads may share a set that
 * nobody is changing. */

typedef struct fire_options fire_options;

/** Hears how far a stage has come (`total` is 0 if unknown) or, when `stage` is NULL, a warning.
 *  `note` may be NULL. Return false to cancel. Calls may come from any thread, one at a time. */
typedef bool fire_progress_fn(void *data, const char *stage, size_t done, size_t total,
                              const char *note);

FIRE_API fire_options *fire_options_new(void);
FIRE_API void fire_options_free(fire_options *options);

/** Sets an option by its command-line name, without the dashes: ("method", "paper"). A switch
 *  takes "true" or "false". Fails on a value out of range, or a name that no call here uses. */
FIRE_API bool fire_options_set(fire_options *options, const char *name, const char *value,
                               fire_error **err);

FIRE_API void fire_options_set_progress(fire_options *options, fire_progress_fn *progress,
                                        void *data);

/** Takes one element of an answer, as a line of JSON that lasts until it returns. Return false to
 *  cancel. Calls come in order, from the thread that asked. */
typedef bool fire_row_fn(void *data, const char *json);

/** Lets a question that reads a file of any length, such as "pairs" or "shap", hand over each
 *  element as it is made. Its result is then an empty array. Since 0.2. */
FIRE_API void fire_options_set_rows(fire_options *options, fire_row_fn *rows, void *data);

/* Results. Each is the JSON that the command of the same name prints with --json, and may gain
 * keys in later versions. A result outlives its project, and threads may share it. */

typedef struct fire_result fire_result;

/** The whole result, on one line. */
FIRE_API const char *fire_result_get_json(const fire_result *result);

/* These take a JSON Pointer (RFC 6901): "/text", "/reasons/0/name", or "" for the whole. */

/** NULL if there is no text there. */
FIRE_API const char *fire_result_get_text(const fire_result *result, const char *pointer);

/** True is 1 and false is 0. NaN if there is no number there. */
FIRE_API double fire_result_get_number(const fire_result *result, const char *pointer);

/** An array's length; 0 if there is no array there. */
FIRE_API size_t fire_result_get_count(const fire_result *result, const char *pointer);

FIRE_API void fire_result_free(fire_result *result);

/* Projects. One file holds the reviews and all that was learned from them. */

/** Fits the project at `path`, creating it if need be, and gives a summary to free.
 *  The reviews in `files`, a list that ends in NULL, replace those of earlier files; if `files` is
 *  NULL, the stored reviews are used. Options that are not set are those of the last fit.
 *  Until it succeeds the last fit keeps answering, and after a failure the next one resumes. */
FIRE_API fire_result *fire_fit(const char *path, const char *const *files,
                               const fire_options *options, fire_error **err);

/** Any number of threads may use an open project at once. Each call sees the fits, additions and
 *  erasures that any process had finished when it began. */
typedef struct fire_project fire_project;

/** Copies the options, of which it uses "encoder", "threads" and the progress function. */
FIRE_API fire_project *fire_open(const char *path, const fire_options *options, fire_error **err);

/** No other call on the project may be under way. */
FIRE_API void fire_close(fire_project *project);

/** Predicts what a user will think of an item, and says why in "/text". `user` may be NULL.
 *  Free the result. Fails with FIRE_NOT_FOUND if the project knows neither. */
FIRE_API fire_result *fire_explain(fire_project *project, const char *user, const char *item,
                                   const fire_options *options, fire_error **err);

/** An array of explanations, best first, to free: of `items`, a list that ends in NULL, or if that
 *  is NULL of the items that the user has not reviewed. `user` may be NULL. */
FIRE_API fire_result *fire_recommend(fire_project *project, const char *user,
                                     const char *const *items, const fire_options *options,
                                     fire_error **err);

typedef struct {
    const char *user; /**< NULL if anonymous. */
    const char *item;
    double rating; /**< From 1 to 5. */
    const char *text;
    const char *item_name; /**< May be NULL. */
    int64_t time;          /**< Seconds since 1970; 0 if unknown. */
} fire_review;

/** Adds all of the reviews or none, without retraining. Each replaces its user's earlier review of
 *  the item. They are on disk when it returns a result, which you free. */
FIRE_API fire_result *fire_add(fire_project *project, const fire_review *reviews, size_t count,
                               fire_error **err);

/** Erases a user's reviews, an item's or, given both, one review, from the file's very bytes. No
 *  later fit brings them back. Free the result. Fails with FIRE_NOT_FOUND if there are none. */
FIRE_API fire_result *fire_erase(fire_project *project, const char *user, const char *item,
                                 fire_error **err);

/* Questions: all that the command line and the server offer. docs/c-api.md lists them. */

/** Asks a question by its name. `json` is NULL, or an object of its arguments and options, as in
 *  {"user": "u1", "count": 3}; a key that the question does not use is refused. `project` is NULL
 *  for a question that needs none, such as "inspect". Free the result. Since 0.2. */
FIRE_API fire_result *fire_query(fire_project *project, const char *name, const char *json,
                                 fire_error **err);

/** The same, starting from `options` and not from those of fire_open, so that one call can have its
 *  own progress and row functions. Options there that it does not use are ignored. Since 0.2. */
FIRE_API fire_result *fire_query_with(fire_project *project, const char *name, const char *json,
                                      const fire_options *options, fire_error **err);

#ifdef __cplusplus
}
#endif

#endif
