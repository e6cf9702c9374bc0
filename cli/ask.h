/* Puts a command's question to the library. */
#pragma once

#include "base/handles.h"
#include "cli/command.h"

/** Asks with the call's options, and clears the meter. Takes over `arguments`, which is NULL if
 * some text in it was not UTF-8. `path` is that of a project to open for the question, or NULL. */
json_t *ask(const Call *call, const char *path, const char *question, json_t *arguments,
            fire_error **err);

/** A list of paths that ends in NULL, as an argument. */
json_t *paths_to_json(const char *const *paths);
