/* A small profile is built again from its reviews, which also chooses its quotes afresh. A large
 * one changes by the difference, so the time does not grow with an item's reviews; it keeps its
 * quotes until the next fit, unless one of them has gone. */
#include "edit/follow_profiles.h"

#include "profile/combine.h"

enum { MOST_REBUILT = 200 };

typedef struct {
    const Reviews *reviews;
    Profiles *profiles;
} Difference;

static const Profile *difference_of(Difference difference, Owner owner, const char *id)
{
    return profiles_get(difference.profiles,
                        string_table_find(owner_names(difference.reviews, owner), id));
}

static bool follow_one(GenerationRef ref, Owner owner, const char *id, Difference added,
                       Difference gone, fire_error **err)
{
    g_autofree Profile *stored = NULL;
    if (!store_profile(ref, owner, id, &stored, NULL, err))
        return false;
    const Profile *less = difference_of(gone, owner, id);
    if (!stored || stored->reviews <= MOST_REBUILT + (less ? less->reviews : 0) ||
        (less && profile_cites_any(stored, gone.reviews)))
        return store_refresh_profile(ref, owner, id, err);

    g_autofree Profile *between = profile_combine(stored, less, -1);
    g_autofree Profile *profile = profile_combine(between, difference_of(added, owner, id), 1);
    uint32_t item = owner == OWNER_ITEM ? string_table_find(added.reviews->items, id) : NO_STRING;
    const char *name = item == NO_STRING ? NULL : added.reviews->item_names->pdata[item];
    return store_change_profile(ref, owner, id, name, profile, err);
}

static bool follow_owners(GenerationRef ref, Owner owner, const Corpus *added, const Corpus *gone,
                          fire_error **err)
{
    g_autoptr(Profiles) more = profiles_build(added, owner, ALL_ROWS, 1, err);
    g_autoptr(Profiles) less = more ? profiles_build(gone, owner, ALL_ROWS, 1, err) : NULL;
    if (!less)
        return false;

    g_autoptr(StringTable) ids = string_table_new();
    for (uint32_t n = 0; n < more->count; n++)
        string_table_add(ids, string_table_text(owner_names(added->reviews, owner), n));
    for (uint32_t n = 0; n < less->count; n++)
        string_table_add(ids, string_table_text(owner_names(gone->reviews, owner), n));
    for (uint32_t n = 0; n < string_table_count(ids); n++)
        if (!follow_one(ref, owner, string_table_text(ids, n), (Difference){added->reviews, more},
                        (Difference){gone->reviews, less}, err))
            return false;
    return true;
}

bool profiles_follow_additions(GenerationRef ref, const Corpus *added, const Corpus *gone,
                               fire_error **err)
{
    return follow_owners(ref, OWNER_USER, added, gone, err) &&
           follow_owners(ref, OWNER_ITEM, added, gone, err);
}
