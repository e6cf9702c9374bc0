#include "store/profiles.h"

#include "store/reviews.h"
#include "store/sql.h"

_Static_assert(OWNER_USER == 0 && OWNER_ITEM == 1, "project files keep these numbers");

static Profile *profile_column(const Query *query, int column, size_t aspects, fire_error **err)
{
    size_t size;
    const void *bytes = query_blob(query, column, &size);
    Profile *profile = profile_from_bytes(bytes, size, aspects, NULL);
    if (!profile)
        store_damaged(query->store, "a profile is malformed", err);
    return profile;
}

bool store_profile(GenerationRef ref, Owner owner, const char *id, Profile **profile, char **name,
                   fire_error **err)
{
    g_auto(Query) query = query_start(
        ref.store,
        "SELECT totals, name FROM profiles WHERE kind = ? AND owner = ? AND generation = ?",
        VALUES(sql_integer(owner), sql_text(id), sql_integer(ref.generation)));
    bool known = query_next(&query);
    *profile = known ? profile_column(&query, 0, ref.aspects, err) : NULL;
    if (name)
        *name = *profile ? g_strdup(query_text(&query, 1)) : NULL;
    return known ? *profile != NULL : query_ok(&query, err);
}

GArray *store_item_rows(GenerationRef ref, fire_error **err)
{
    g_auto(Query) query = query_start(
        ref.store, "SELECT id FROM profiles WHERE kind = 1 AND generation = ? ORDER BY owner",
        VALUES(sql_integer(ref.generation)));
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(int64_t));
    while (query_next(&query))
        g_array_append_vals(rows, &(int64_t){query_integer(&query, 0)}, 1);
    return query_ok(&query, err) ? g_steal_pointer(&rows) : NULL;
}

bool store_profile_at(GenerationRef ref, int64_t row, StoredProfile *stored, fire_error **err)
{
    g_auto(Query) query =
        query_start(ref.store, "SELECT owner, name, totals FROM profiles WHERE id = ?",
                    VALUES(sql_integer(row)));
    if (!query_next(&query))
        return query_ok(&query, err) && store_damaged(ref.store, "a profile is missing", err);
    *stored = (StoredProfile){row, g_strdup(query_text(&query, 0)), g_strdup(query_text(&query, 1)),
                              profile_column(&query, 2, ref.aspects, err)};
    return query_ok(&query, err) && stored->profile;
}

json_t *store_users(GenerationRef ref, const char *prefix, size_t limit, fire_error **err)
{
    g_auto(Query) query = query_start(ref.store,
                                      "SELECT owner, totals FROM profiles WHERE kind = 0"
                                      " AND owner >= ? AND generation = ? ORDER BY owner",
                                      VALUES(sql_text(prefix), sql_integer(ref.generation)));
    g_autoptr(json_t) users = json_array();
    while (json_array_size(users) < limit && query_next(&query)) {
        const char *id = query_text(&query, 0);
        if (!g_str_has_prefix(id, prefix))
            break;
        g_autofree Profile *profile = profile_column(&query, 1, ref.aspects, err);
        if (!profile)
            return NULL;
        json_array_append_new(
            users, json_pack("{ss sI}", "user", id, "reviews", (json_int_t)profile->reviews));
    }
    return query_ok(&query, err) ? g_steal_pointer(&users) : NULL;
}

#define PUT_PROFILE_IF(column)                             \
    "INSERT INTO profiles SELECT NULL, ?1, ?2, ?3, ?4, ?5" \
    " WHERE EXISTS (SELECT 1 FROM reviews WHERE " column " = ?2)"

bool store_put_profile(GenerationRef ref, Owner owner, const char *id, const char *name,
                       const Profile *profile, fire_error **err)
{
    return store_run(ref.store,
                     owner == OWNER_USER ? PUT_PROFILE_IF("user") : PUT_PROFILE_IF("item"),
                     VALUES(sql_integer(owner), sql_text(id), sql_integer(ref.generation),
                            sql_text(name), sql_blob(profile, profile_size(profile))),
                     err);
}

bool store_refresh_profile(GenerationRef ref, Owner owner, const char *id, fire_error **err)
{
    bool of_user = owner == OWNER_USER;
    g_autoptr(Findings) findings = store_findings(ref.store, ref.generation, of_user ? id : NULL,
                                                  of_user ? NULL : id, ref.aspects, err);
    if (!findings)
        return false;
    Corpus corpus = findings_corpus(findings);
    g_autoptr(Profiles) profiles = profiles_build(&corpus, owner, ALL_ROWS, 1, err);
    if (!profiles ||
        !store_run(ref.store,
                   "DELETE FROM profiles WHERE kind = ? AND owner = ? AND generation = ?",
                   VALUES(sql_integer(owner), sql_text(id), sql_integer(ref.generation)), err))
        return false;

    const Profile *profile = profiles_get(profiles, 0);
    const char *name = profile && !of_user ? corpus.reviews->item_names->pdata[0] : NULL;
    return !profile || store_put_profile(ref, owner, id, name, profile, err);
}

bool store_refresh_profiles(GenerationRef ref, const Reviews *reviews, fire_error **err)
{
    for (Owner owner = 0; owner < OWNERS; owner++) {
        const StringTable *ids = owner_names(reviews, owner);
        for (uint32_t number = 0; number < string_table_count(ids); number++)
            if (!store_refresh_profile(ref, owner, string_table_text(ids, number), err))
                return false;
    }
    return true;
}
