/* A generation is what one fit made. It is written beside the live one, and takes over in one
 * step. Every call but the sweep needs a transaction. */
#pragma once

#include "base/json.h"
#include "store/store.h"

/** Sets *generation to a new number. */
bool store_start_generation(Store *store, int64_t *generation, fire_error **err);

/** Makes it the one that answers. Also tells readers that what it learned has changed. */
bool store_set_live(Store *store, int64_t generation, fire_error **err);

/** {"generation", "reviews", "users", "items", "events", "catalog"} */
json_t *store_counts(Store *store, int64_t generation, fire_error **err);

/* What a generation learned, by name. Reading checks it against a hash. */
GBytes *store_learned(Store *store, int64_t generation, const char *name, fire_error **err);
json_t *store_learned_json(Store *store, int64_t generation, const char *name, fire_error **err);
bool store_put_learned(Store *store, int64_t generation, const char *name, GBytes *bytes,
                       fire_error **err);

/** Sets *bytes, to NULL if there is no such checkpoint or it is damaged. */
bool store_checkpoint(Store *store, uint64_t key, const char *name, GBytes **bytes,
                      fire_error **err);
bool store_put_checkpoint(Store *store, uint64_t key, const char *name, GBytes *bytes,
                          fire_error **err);

/** Deletes the checkpoints under any key but these. */
bool store_keep_checkpoints(Store *store, const uint64_t *keys, size_t count, fire_error **err);

/** Deletes every generation but the live one, and the reviews that only they had, in batches.
 *  The caller must hold the lock of lock.h. */
bool store_sweep(Store *store, fire_error **err);

/** Gives free pages back to the disk, in batches. */
bool store_shrink(Store *store, fire_error **err);

/** Suits the connection to a fit: more memory, and fewer copies of its log into the file. */
bool store_expect_bulk(Store *store, fire_error **err);

/* JSON as a project keeps it, with every digit. */
GBytes *json_to_bytes(const json_t *value);
json_t *json_from_bytes(GBytes *bytes, fire_error **err);
