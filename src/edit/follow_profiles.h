/* Keeps the stored profiles up to date as reviews are added. */
#pragma once

#include "store/profiles.h"

/** `added` are in the store now, and `gone` have left it. Needs a transaction. */
bool profiles_follow_additions(GenerationRef ref, const Corpus *added, const Corpus *gone,
                               fire_error **err);
