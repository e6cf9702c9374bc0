/* Prints lists of recommendations, an entry at a time. */
#pragma once

#include "base/options.h"

/** Prints an entry as --json and --brief ask. `first` says whether it starts a list. */
void show_entry(const json_t *entry, bool first, const fire_options *options);

/** The same for a whole list, which may be empty. */
void show_list(const json_t *list, const fire_options *options);
