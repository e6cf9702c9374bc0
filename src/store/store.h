/* A connection to a project file. One thread may use it at a time. */
#pragma once

#include "store/connection.h"

/** Refuses a file that is not a project, or is of a later format. */
Store *store_open(const char *path, fire_error **err);

/** Is there nothing at `path` to lose: no file, or an empty one? */
bool store_is_vacant(const char *path);

/** Makes an empty project where store_is_vacant. The caller must hold the lock of lock.h. */
Store *store_create(const char *path, fire_error **err);

void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/** The file's full path, with no symbolic link. */
const char *store_file(const Store *store);

bool store_is_read_only(const Store *store);

Stamp store_stamp(const Store *store);

/** Is another file at the path now, or is an immutable one no longer so? */
bool stamp_is_stale(const Stamp *stamp, const char *path);

/** Moves all that the write-ahead log holds into the file, and truncates the log. */
bool store_empty_log(Store *store, fire_error **err);

/** The row of the table `project`, as schema.sql describes it. */
typedef struct {
    int64_t generation, model_stamp, data_stamp, last_review, erasures;
    int format, first_format; /* The file's, and the one that the project was begun in. */
} Head;

/** Freeing one that was not committed undoes it. */
typedef struct Transaction Transaction;

/** Until it is freed, all reads see the file as it is now, which *head describes. */
Transaction *store_read(Store *store, Head *head, fire_error **err);

/** The same, and waits its turn to be the only writer. It upgrades a file of an older format. */
Transaction *store_write(Store *store, Head *head, fire_error **err);

/** The same with no upgrade, for a question that saves an LLM's answer: asking must not shut an
 *  older release out of the file. */
Transaction *store_write_in_format(Store *store, Head *head, fire_error **err);

/** Sets when, by the monotonic clock, a wait for another writer ends in FIRE_BUSY. With 0, each
 *  wait lasts two minutes. */
void store_limit_wait(Store *store, gint64 deadline);

/** Enters the reviews that were added in the index of search.sql. A commit does it too. */
bool store_index_reviews(Store *store, fire_error **err);

/** The changes are on disk when it returns. */
bool transaction_commit(Transaction *transaction, fire_error **err);

/** The same for one batch of a long job: it then lets other writers have a turn. */
bool transaction_commit_batch(Transaction *transaction, fire_error **err);

void transaction_free(Transaction *transaction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transaction, transaction_free)

/** Tells readers that reviews and profiles have changed. */
bool store_renew_data_stamp(Store *store, fire_error **err);
