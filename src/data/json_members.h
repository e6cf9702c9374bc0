/* The members of an object that a program sends. It can be told what is wrong, so nothing is
 * guessed. */
#pragma once

#include "base/error.h"
#include "base/json.h"

/** "" if it is missing or null. Free it. */
char *member_text(const json_t *object, const char *key, fire_error **err);

/** The same, and it may be a whole number. */
char *member_id(const json_t *object, const char *key, fire_error **err);

/** Seconds since 1970 or a date that has one reading; 0 if it is missing. */
bool member_time(const json_t *object, const char *key, int64_t *time, fire_error **err);
