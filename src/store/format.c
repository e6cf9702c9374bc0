#include "store/format.h"

#include "base/resource.h"
#include "store/sql.h"

_Static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a project's blobs hold little-endian numbers");

enum { APPLICATION_ID = 0x46495245 }; /* "FIRE" */

static char *upgrade_script(void)
{
    GString *script = g_string_new(NULL);
    for (const Resource *resource = embedded_resources; resource->path; resource++)
        if (g_str_has_prefix(resource->path, "src/store/format2/"))
            g_string_append(script, resource->text);
    g_string_append_printf(script, "PRAGMA user_version = %d", STORE_FORMAT);
    return g_string_free(script, FALSE);
}

/* A new project is an upgraded one of format 1, so the two cannot differ. For sqlite3_free. */
static unsigned char *serialize_empty(const char *path, sqlite3_int64 *size, fire_error **err)
{
    g_autofree char *upgrade = upgrade_script();
    g_autofree char *script = g_strdup_printf(
        "PRAGMA page_size = 8192; PRAGMA auto_vacuum = INCREMENTAL; PRAGMA application_id = %d;"
        "%s %s",
        APPLICATION_ID, resource_text("src/store/schema.sql"), upgrade);
    sqlite3 *database = NULL;
    unsigned char *bytes = NULL;
    if (sqlite3_open(":memory:", &database) == SQLITE_OK &&
        sqlite3_exec(database, script, NULL, NULL, NULL) == SQLITE_OK)
        bytes = sqlite3_serialize(database, "main", size, 0);
    if (!bytes)
        error_set(err, FIRE_BACKEND, "cannot set up %s: %s", path, sqlite3_errmsg(database));
    sqlite3_close(database);
    return bytes;
}

GBytes *format_empty_project(const char *path, fire_error **err)
{
    sqlite3_int64 size;
    unsigned char *bytes = serialize_empty(path, &size, err);
    if (!bytes)
        return NULL;
    bytes[18] = bytes[19] = 2; /* The header's read and write versions: use a write-ahead log. */
    return g_bytes_new_with_free_func(bytes, (size_t)size, sqlite3_free, bytes);
}

/* SQLite looks for a table in the file first, and only then in what is attached. */
static bool attach_empty_project(Store *store, fire_error **err)
{
    if (sqlite3_db_name(store->database, 2))
        return true;
    if (!store_run_script(store, "ATTACH ':memory:' AS empty", err))
        return false;
    sqlite3_int64 size;
    unsigned char *bytes = serialize_empty(store->path, &size, err);
    if (!bytes)
        return false;
    int status =
        sqlite3_deserialize(store->database, "empty", bytes, size, size,
                            SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    return status == SQLITE_OK || store_fail(store, status, err);
}

bool format_check(Store *store, fire_error **err)
{
    int64_t application, format;
    if (!store_integer(store, "PRAGMA application_id", NULL, &application, err) ||
        !store_integer(store, "PRAGMA user_version", NULL, &format, err))
        return false;
    if (application != APPLICATION_ID)
        return store_fail(store, SQLITE_NOTADB, err);
    if (format > STORE_FORMAT)
        return fail(err, FIRE_BAD_INPUT,
                    "%s is from a later version of FIRE: it has format %" G_GINT64_FORMAT
                    ", and version %s reads up to format %d",
                    store->path, format, fire_version(), STORE_FORMAT);

    if (format != store->format) /* A statement that found an attached table would keep to it. */
        g_hash_table_remove_all(store->statements);
    store->format = (int)format;
    return format == STORE_FORMAT || attach_empty_project(store, err);
}

bool format_upgrade(Store *store, fire_error **err)
{
    if (store->format == STORE_FORMAT)
        return true;
    g_autofree char *script = upgrade_script();
    return store_run_script(store, script, err) && format_check(store, err);
}
