/* Salted hashes of what was erased, so that it is not taken back. Every call needs a transaction.
 */
#pragma once

#include "store/store.h"

/** A user, an item, both, or both and a text that marks one review or event. */
typedef struct {
    const char *user, *item, *text;
} ErasedSubject;

bool tombstone_put(Store *store, ErasedSubject subject, fire_error **err);

/** Raises *latest to the time of the subject's erasure, if there was one. */
bool tombstone_find(Store *store, ErasedSubject subject, int64_t *latest, fire_error **err);
