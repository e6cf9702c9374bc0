/* Small lists of ids, read with the same tolerance as reviews. "-" is standard input. */
#pragma once

#include "base/options.h"

typedef struct Pairs Pairs;

/** A file with the columns item and, optionally, user. One column needs no header. */
Pairs *pairs_open(const char *path, const fire_options *options, fire_error **err);
void pairs_free(Pairs *pairs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pairs, pairs_free)

/** Gives the next row's ids, valid until the next call; *user is NULL where there is none.
 *  Returns false at the end, or on a bad row with *err set. */
bool pairs_next(Pairs *pairs, const char **user, const char **item, fire_error **err);

/** The distinct ids of a file's item column, or of its only column, in order. Never empty. */
GStrv items_read(const char *path, const fire_options *options, fire_error **err);

/** The same for users. Their ids stay as they were typed, but for spaces. */
GStrv users_read(const char *path, const fire_options *options, fire_error **err);
