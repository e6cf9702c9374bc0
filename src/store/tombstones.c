#include "store/tombstones.h"

#include "store/sql.h"

static char *tombstone_of(Store *store, ErasedSubject subject, fire_error **err)
{
    g_auto(Query) query = query_start(store, "SELECT salt FROM project", NULL);
    if (!query_next(&query)) {
        query_ok(&query, err);
        return NULL;
    }
    size_t size;
    const void *salt = query_blob(&query, 0, &size);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, salt, (gssize)size);

    const char *fields[] = {subject.user, subject.item, subject.text};
    for (size_t f = 0; f < G_N_ELEMENTS(fields); f++) {
        const char *field = fields[f] ? fields[f] : "\xff"; /* No UTF-8 holds that byte. */
        g_checksum_update(checksum, (const guchar *)field, (gssize)strlen(field) + 1);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

bool tombstone_put(Store *store, ErasedSubject subject, fire_error **err)
{
    g_autofree char *hash = tombstone_of(store, subject, err);
    return hash && store_run(store, "REPLACE INTO tombstones VALUES (?, unixepoch())",
                             VALUES(sql_text(hash)), err);
}

bool tombstone_find(Store *store, ErasedSubject subject, int64_t *latest, fire_error **err)
{
    g_autofree char *hash = tombstone_of(store, subject, err);
    int64_t time;
    if (!hash || !store_integer(store, "SELECT time FROM tombstones WHERE hash = ?",
                                VALUES(sql_text(hash)), &time, err))
        return false;
    *latest = MAX(*latest, time);
    return true;
}
