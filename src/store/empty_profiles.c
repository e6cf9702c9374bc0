/* The profiles of those who have no review. */
#include "store/profiles.h"
#include "store/sql.h"

_Static_assert(sizeof(Profile) == 24, "EMPTY is a profile's bytes");

#define EMPTY "zeroblob(24)"
#define PUT(kind, owner) \
    "INSERT OR IGNORE INTO profiles SELECT NULL, " kind ", " owner ", ?1, NULL, " EMPTY

/* A fit under way has its events under its own generation. */
#define SOURCES(generation) "source IN (0, " generation ", (SELECT source FROM event_source))"
#define HAS_USER(id, generation) \
    "EXISTS (SELECT 1 FROM events WHERE " SOURCES(generation) " AND user = " id ")"
#define HAS_ITEM(id, generation)                         \
    "(EXISTS (SELECT 1 FROM event_users WHERE " SOURCES( \
        generation) " AND item = " id ") OR"             \
                    " EXISTS (SELECT 1 FROM catalog WHERE item = " id "))"

bool store_put_empty_profile(GenerationRef ref, Owner owner, const char *id, fire_error **err)
{
    return store_run(ref.store,
                     owner == OWNER_USER ? PUT("0", "?2") " WHERE " HAS_USER("?2", "?1")
                                         : PUT("1", "?2") " WHERE " HAS_ITEM("?2", "?1"),
                     VALUES(sql_integer(ref.generation), sql_text(id)), err);
}

bool store_profile_catalog(GenerationRef ref, fire_error **err)
{
    return store_run(ref.store, PUT("1", "item") " FROM catalog",
                     VALUES(sql_integer(ref.generation)), err);
}

bool store_profile_live_events(GenerationRef ref, fire_error **err)
{
    const Value *generation = VALUES(sql_integer(ref.generation));
    return store_run(ref.store, PUT("0", "user") " FROM events WHERE source = 0 GROUP BY user",
                     generation, err) &&
           store_run(ref.store, PUT("1", "item") " FROM event_users WHERE source = 0 GROUP BY item",
                     generation, err);
}

bool store_drop_empty_profiles(Store *store, fire_error **err)
{
    return store_run(store,
                     "DELETE FROM profiles WHERE totals = " EMPTY " AND NOT iif(kind, " HAS_ITEM(
                         "owner", "generation") ", " HAS_USER("owner", "generation") ")",
                     NULL, err);
}
