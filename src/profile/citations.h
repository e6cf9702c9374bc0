/* Chooses a profile's quotes: typical, short, free of markup, and naming no person. */
#pragma once

#include "profile/profile.h"

/** Scratch space for one thread. */
typedef struct Citer Citer;

Citer *citer_new(const Corpus *corpus, Owner owner, fire_error **err);
void citer_free(Citer *citer);

/** Sets the citations in the profile that was made from these rows. */
void citer_choose(Citer *citer, const uint32_t *rows, size_t count, Profile *profile);
