/* Turns people's files, and programs' JSON, into events. Either gives them as events_sort does. */
#pragma once

#include "base/options.h"
#include "data/events.h"

/** Reads the files of --events as one set, and warns of rows that it skips. Unless `report` is
 * NULL, *report becomes the "events" of `fire inspect --json`. */
Events *events_read(const fire_options *options, json_t **report, fire_error **err);

/** Reads an array of {user, item}, each perhaps with time and kind. One bad event fails them all,
 * by its position. One whose user is no one person, such as "guest", is left out and added to
 * *no_user. */
Events *events_from_json(const json_t *array, size_t *no_user, fire_error **err);
