#include "store/store.h"

#include "store/format.h"
#include "store/sql.h"

#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Before it, a checkpoint that raced another connection's write could corrupt the file. */
enum { OLDEST_SQLITE = 3051003 };

enum { LOG_INDEX_BYTES = 32768, CHECKPOINT_MILLISECONDS = 250 };

/* A waiting writer tries this often, so that it finds the gap between a long job's batches. */
enum { RETRY_MICROSECONDS = 1000, GAP_MICROSECONDS = 3 * RETRY_MICROSECONDS };

/* About two minutes: long enough to outwait an erasure, which rewrites the whole file. */
enum { MOST_RETRIES = 120 * G_USEC_PER_SEC / RETRY_MICROSECONDS };

static int wait_for_turn(void *data, int retries)
{
    const Store *store = data;
    g_usleep(RETRY_MICROSECONDS);
    return store->wait_until ? g_get_monotonic_time() < store->wait_until : retries < MOST_RETRIES;
}

void store_limit_wait(Store *store, gint64 deadline)
{
    store->wait_until = deadline;
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

void store_free(Store *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->statements);
    sqlite3_close(store->database);
    g_free(store->path);
    g_free(store);
}

static bool has_log(const char *file)
{
    g_autofree char *path = g_strconcat(file, "-wal", NULL);
    struct stat log;
    return stat(path, &log) == 0 && log.st_size > 0;
}

static bool disk_is_full(const char *file)
{
    struct statvfs disk;
    return statvfs(file, &disk) == 0 && disk.f_blocks > 0 &&
           (geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * disk.f_frsize < LOG_INDEX_BYTES;
}

/* Even a reader makes a write-ahead log and its index beside the file. Where it could not, and the
 * file is whole by itself, SQLite can read it as one that never changes. */
static bool needs_immutable(const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    return !has_log(file) &&
           (access(folder, W_OK) != 0 || access(file, W_OK) != 0 || disk_is_full(file));
}

static bool connect_to(Store *store, fire_error **err)
{
    g_autofree char *file = realpath(store->path, NULL);
    if (!file || stat(file, &store->stamp.file) != 0)
        return fail(err, FIRE_BAD_INPUT, "cannot open %s: %s", store->path, g_strerror(errno));
    if (!S_ISREG(store->stamp.file.st_mode))
        return store_fail(store, SQLITE_NOTADB, err);

    store->stamp.immutable = needs_immutable(file);
    g_autofree char *escaped = g_uri_escape_string(file, "/", FALSE);
    g_autofree char *uri =
        g_strdup_printf("file://%s?immutable=%d", escaped, store->stamp.immutable);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX;
    int status = sqlite3_open_v2(uri, &store->database, flags, NULL);
    if (status != SQLITE_OK)
        return store_fail(store, status, err);

    sqlite3_busy_handler(store->database, wait_for_turn, store);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    return store_run_script(store,
                            "PRAGMA synchronous = FULL; PRAGMA cell_size_check = ON;"
                            "PRAGMA journal_size_limit = 200000000",
                            err);
}

Store *store_open(const char *path, fire_error **err)
{
    if (sqlite3_libversion_number() < OLDEST_SQLITE)
        return fail_null(
            err, FIRE_BACKEND,
            "SQLite is version %s, which can lose a change; FIRE needs 3.51.3 or later",
            sqlite3_libversion());
    g_autoptr(Store) store = g_new0(Store, 1);
    store->path = g_strdup(path);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    return connect_to(store, err) && format_check(store, err) ? g_steal_pointer(&store) : NULL;
}

bool store_is_vacant(const char *path)
{
    struct stat file;
    return stat(path, &file) != 0 ? errno == ENOENT : S_ISREG(file.st_mode) && file.st_size == 0;
}

static void remove_beside(const char *path, const char *suffix)
{
    g_autofree char *companion = g_strconcat(path, suffix, NULL);
    unlink(companion);
}

/* The file appears whole or not at all, so a crash leaves nothing that -o would later refuse. */
Store *store_create(const char *path, fire_error **err)
{
    g_autoptr(GBytes) bytes = format_empty_project(path, err);
    if (!bytes)
        return NULL;
    if (!store_is_vacant(path))
        return store_open(path, err);

    remove_beside(path, "-wal"); /* A deleted project's log would be taken for this one's. */
    remove_beside(path, "-shm");
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0666, &error))
        return fail_null(err, FIRE_IO, "cannot create %s: %s", path, error->message);
    return store_open(path, err);
}

const char *store_file(const Store *store)
{
    return sqlite3_db_filename(store->database, "main");
}

bool store_is_read_only(const Store *store)
{
    return store->stamp.immutable || sqlite3_db_readonly(store->database, "main");
}

Stamp store_stamp(const Store *store)
{
    return store->stamp;
}

bool stamp_is_stale(const Stamp *stamp, const char *path)
{
    const struct stat *then = &stamp->file;
    struct stat now;
    if (stat(path, &now) != 0)
        return false;
    bool changed = memcmp(&now.st_mtim, &then->st_mtim, sizeof now.st_mtim) != 0;
    return now.st_ino != then->st_ino || (stamp->immutable && (changed || !needs_immutable(path)));
}

/* A checkpoint keeps writers out while it waits for readers, so each try is short. */
bool store_empty_log(Store *store, fire_error **err)
{
    if (store_is_read_only(store))
        return true;
    gint64 deadline = g_get_monotonic_time() + 60 * (gint64)G_USEC_PER_SEC;
    int status;
    sqlite3_busy_timeout(store->database, CHECKPOINT_MILLISECONDS);
    while ((status = sqlite3_wal_checkpoint_v2(store->database, NULL, SQLITE_CHECKPOINT_TRUNCATE,
                                               NULL, NULL)) == SQLITE_BUSY &&
           g_get_monotonic_time() < deadline)
        g_usleep(G_USEC_PER_SEC / 100);
    sqlite3_busy_handler(store->database, wait_for_turn, store);
    return status == SQLITE_OK || store_fail(store, status, err);
}

/* A connection has one transaction at most, so it can stand for it. */
static Store *store_of(Transaction *transaction)
{
    return (Store *)transaction;
}

static bool read_head(Store *store, Head *head, fire_error **err)
{
    g_auto(Query) query = query_start(
        store,
        "SELECT generation, edition, revision, last_review, erasures, format FROM project, origin",
        NULL);
    if (!query_next(&query))
        return query_ok(&query, err) && store_damaged(store, "it has no first row", err);
    *head = (Head){query_integer(&query, 0), query_integer(&query, 1), query_integer(&query, 2),
                   query_integer(&query, 3), query_integer(&query, 4)};
    head->format = store->format;
    head->first_format = MIN(store->format, (int)query_integer(&query, 5));
    return true;
}

/* Another process may have upgraded the file since the last transaction. */
static Transaction *begin(Store *store, const char *sql, Head *head, fire_error **err)
{
    if (!store_run(store, sql, NULL, err))
        return NULL;
    g_autoptr(Transaction) transaction = (Transaction *)store;
    return format_check(store, err) && read_head(store, head, err) ? g_steal_pointer(&transaction)
                                                                   : NULL;
}

Transaction *store_read(Store *store, Head *head, fire_error **err)
{
    return begin(store, "BEGIN", head, err);
}

Transaction *store_write_in_format(Store *store, Head *head, fire_error **err)
{
    if (store_is_read_only(store)) {
        store_fail(store, disk_is_full(store_file(store)) ? SQLITE_FULL : SQLITE_READONLY, err);
        return NULL;
    }
    return begin(store, "BEGIN IMMEDIATE", head, err);
}

Transaction *store_write(Store *store, Head *head, fire_error **err)
{
    g_autoptr(Transaction) transaction = store_write_in_format(store, head, err);
    if (!transaction || !format_upgrade(store, err))
        return NULL;
    head->format = STORE_FORMAT;
    return g_steal_pointer(&transaction);
}

bool store_index_reviews(Store *store, fire_error **err)
{
    int64_t waiting;
    return store_integer(store, "SELECT EXISTS (SELECT 1 FROM unindexed)", NULL, &waiting, err) &&
           (!waiting || store_run_script(store,
                                         "INSERT INTO review_search (rowid, text) SELECT id, text"
                                         " FROM unindexed CROSS JOIN reviews ON id = review;"
                                         "DELETE FROM unindexed",
                                         err));
}

bool transaction_commit(Transaction *transaction, fire_error **err)
{
    Store *store = store_of(transaction);
    return store_index_reviews(store, err) && store_run(store, "COMMIT", NULL, err);
}

bool transaction_commit_batch(Transaction *transaction, fire_error **err)
{
    if (!transaction_commit(transaction, err))
        return false;
    g_usleep(GAP_MICROSECONDS);
    return true;
}

void transaction_free(Transaction *transaction)
{
    if (transaction && !sqlite3_get_autocommit(store_of(transaction)->database))
        store_run(store_of(transaction), "ROLLBACK", NULL, NULL);
}

bool store_renew_data_stamp(Store *store, fire_error **err)
{
    return store_run(store, "UPDATE project SET revision = random()", NULL, err);
}
