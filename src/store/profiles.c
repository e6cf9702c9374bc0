#include "store/profiles.h"

#include "store/reviews.h"
#include "store/sql.h"

_Static_assert(OWNER_USER == 0 && OWNER_ITEM == 1, "project files keep these numbers");

/* The catalog's name for an item goes before that in its reviews. */
#define NAME \
    "coalesce((SELECT attributes ->> 'name' FROM catalog WHERE kind AND item = owner), name)"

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
        "SELECT totals, " NAME " FROM profiles WHERE kind = ? AND owner = ? AND generation = ?",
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
        query_start(ref.store, "SELECT owner, " NAME ", totals FROM profiles WHERE id = ?",
                    VALUES(sql_integer(row)));
    if (!query_next(&query))
        return query_ok(&query, err) && store_damaged(ref.store, "a profile is missing", err);
    *stored = (StoredProfile){row, g_strdup(query_text(&query, 0)), g_strdup(query_text(&query, 1)),
                              profile_column(&query, 2, ref.aspects, err)};
    return query_ok(&query, err) && stored->profile;
}

#define ITEM_NAMES "SELECT owner, " NAME ", substr(totals, 1, 4) FROM profiles"
#define OF_ITEMS " WHERE kind = 1 AND generation = ?1"

bool store_each_item_name(GenerationRef ref, int64_t *last_row, ItemNameFn *visit, void *context,
                          fire_error **err)
{
    int64_t latest;
    if (!store_integer(ref.store, "SELECT max(id) FROM profiles", NULL, &latest, err))
        return false;
    g_auto(Query) query = query_start(ref.store,
                                      *last_row ? ITEM_NAMES " NOT INDEXED" OF_ITEMS " AND id > ?2"
                                                : ITEM_NAMES OF_ITEMS,
                                      VALUES(sql_integer(ref.generation), sql_integer(*last_row)));
    while (query_next(&query)) {
        size_t size;
        const void *bytes = query_blob(&query, 2, &size);
        Profile start = {0};
        memcpy(&start.reviews, bytes, MIN(size, sizeof start.reviews));
        visit(context, query_text(&query, 0), query_text(&query, 1), start.reviews);
    }
    if (!query_ok(&query, err))
        return false;
    *last_row = MAX(*last_row, latest);
    return true;
}

GStrv store_all_users(GenerationRef ref, fire_error **err)
{
    g_auto(Query) query = query_start(
        ref.store,
        "SELECT owner FROM profiles WHERE kind = 0 AND generation = ?1 UNION"
        " SELECT user FROM reviews WHERE user IS NOT NULL AND"
        " EXISTS (SELECT 1 FROM findings WHERE review = reviews.id AND generation = ?1) ORDER BY 1",
        VALUES(sql_integer(ref.generation)));
    g_autoptr(GStrvBuilder) users = g_strv_builder_new();
    while (query_next(&query))
        g_strv_builder_add(users, query_text(&query, 0));
    return query_ok(&query, err) ? g_strv_builder_end(users) : NULL;
}

json_t *store_users(GenerationRef ref, const char *prefix, size_t offset, size_t limit,
                    fire_error **err)
{
    g_auto(Query) query = query_start(
        ref.store,
        "SELECT owner, totals FROM profiles WHERE kind = 0"
        " AND owner >= ? AND generation = ? ORDER BY owner"
        " LIMIT -1 OFFSET ?",
        VALUES(sql_text(prefix), sql_integer(ref.generation), sql_integer((int64_t)offset)));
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

bool store_change_profile(GenerationRef ref, Owner owner, const char *id, const char *name,
                          const Profile *profile, fire_error **err)
{
    return store_run(ref.store, "UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'profiles'",
                     NULL, err) &&
           store_run(
               ref.store,
               "UPDATE profiles SET id = (SELECT seq FROM sqlite_sequence WHERE name = 'profiles'),"
               " name = coalesce(name, ?4), totals = coalesce(?5, totals)"
               " WHERE kind = ?1 AND owner = ?2 AND generation = ?3",
               VALUES(sql_integer(owner), sql_text(id), sql_integer(ref.generation), sql_text(name),
                      profile ? sql_blob(profile, profile_size(profile)) : sql_text(NULL)),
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
    return profile ? store_put_profile(ref, owner, id, name, profile, err)
                   : store_put_empty_profile(ref, owner, id, err);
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
