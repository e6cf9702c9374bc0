/* What the files of this folder and their callers both know of a connection. */
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <sys/stat.h>

/** The newest format, which is the one that this release writes. */
enum { STORE_FORMAT = 2 };

typedef struct Store Store;

/** Which file a connection opened. */
typedef struct {
    struct stat file;
    bool immutable; /* It could not be written, and so SQLite will not notice changes. */
} Stamp;

/** Reports that `what` is not as it was written. Returns false. */
bool store_damaged(const Store *store, const char *what, fire_error **err);
