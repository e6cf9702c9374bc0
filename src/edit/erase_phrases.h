/* Aspects and corrections list phrases from reviews, and a rare one may be a single person's. */
#pragma once

#include "base/string_table.h"
#include "store/store.h"

/** Takes out of them each of `phrases` that no remaining review uses. Needs a transaction. */
bool erase_phrases(Store *store, int64_t generation, const StringTable *phrases, fire_error **err);
