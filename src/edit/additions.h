/* How reviews join a generation that was fitted without them. */
#pragma once

#include "edit/versions.h"
#include "project/generation.h"

/** Stores live reviews in place of their earlier versions, and brings their users' and items'
 *  profiles up to date. Either all have a row in the store already, or none. `mentions` are theirs,
 *  from generation_extract, and are used up. */
bool additions_record(Store *store, Generation *generation, const Reviews *added,
                      Mentions *mentions, VersionCounts *counts, fire_error **err);
