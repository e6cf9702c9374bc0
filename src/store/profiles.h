/* A generation's profiles, of all its reviews. Every call needs a transaction. */
#pragma once

#include "base/json.h"
#include "profile/profile.h"
#include "store/store.h"

/** Where to look, and how many aspects a profile there may have. */
typedef struct {
    Store *store;
    int64_t generation;
    size_t aspects;
} GenerationRef;

/** Sets *profile and, unless it is NULL, *name, each for g_free; to NULL if the id is unknown. */
bool store_profile(GenerationRef ref, Owner owner, const char *id, Profile **profile, char **name,
                   fire_error **err);

/** The numbers, as int64_t, of the items' rows, in the order of their ids. A profile that changes
 *  gets a number that was never used. */
GArray *store_item_rows(GenerationRef ref, fire_error **err);

/** The three pointers are for g_free, even after a failure. */
typedef struct {
    int64_t row;
    char *id, *name;
    Profile *profile;
} StoredProfile;

bool store_profile_at(GenerationRef ref, int64_t row, StoredProfile *stored, fire_error **err);

typedef void ItemNameFn(void *context, const char *id, const char *name, uint32_t reviews);

/** Visits the items whose rows come after *last_row, which is 0 for all, and moves that on. */
bool store_each_item_name(GenerationRef ref, int64_t *last_row, ItemNameFn *visit, void *context,
                          fire_error **err);

/** In order, everyone who has a review or an event, even if --min-reviews left them out. For
 *  g_strfreev. */
GStrv store_all_users(GenerationRef ref, fire_error **err);

/** An array of {"user", "reviews"}, for a page of the ids that start with `prefix`. */
json_t *store_users(GenerationRef ref, const char *prefix, size_t offset, size_t limit,
                    fire_error **err);

/** Saves a new profile, unless all of its owner's reviews have been deleted. */
bool store_put_profile(GenerationRef ref, Owner owner, const char *id, const char *name,
                       const Profile *profile, fire_error **err);

/** Sets the totals of a stored profile, unless `profile` is NULL, and its name if it has none. Its
 * row gets a new number in any case, so that readers read it again. */
bool store_change_profile(GenerationRef ref, Owner owner, const char *id, const char *name,
                          const Profile *profile, fire_error **err);

/** Builds one profile again from the stored reviews, or deletes it if nothing is left. */
bool store_refresh_profile(GenerationRef ref, Owner owner, const char *id, fire_error **err);

/** The same for every user and item of `reviews`. */
bool store_refresh_profiles(GenerationRef ref, const Reviews *reviews, fire_error **err);

/* A user or an item that only events or the catalog name has a profile of no reviews. So whatever
 * looks up, lists or counts users and items finds them all in one table. */

/** Does nothing if the owner has a profile, or is in neither the events nor the catalog. */
bool store_put_empty_profile(GenerationRef ref, Owner owner, const char *id, fire_error **err);

/** The same for every item of the catalog. */
bool store_profile_catalog(GenerationRef ref, fire_error **err);

/** The same for the user and the item of every live event. */
bool store_profile_live_events(GenerationRef ref, fire_error **err);

/** Deletes those, of any generation, whose owners have left the events and the catalog. */
bool store_drop_empty_profiles(Store *store, fire_error **err);
