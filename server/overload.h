/* What the server holds for its clients, and what it drops when that is too much. Safe from many
 * threads. */
#pragma once

#include "base/options.h"

#include <stdatomic.h>

typedef enum {
    DROP_QUEUE_FULL,
    DROP_LONG_WAIT,
    DROP_MEMORY,
    DROP_DEADLINE,
    DROP_CONNECTION_LIMIT,
    DROP_CAUSES,
} DropCause;

typedef struct {
    const char *label; /* In the metrics. */
    const char *words; /* For the client and the log. */
} DropName;

extern const DropName drop_names[DROP_CAUSES];

/** Zeroed to begin with. */
typedef struct {
    atomic_size_t connections;
    atomic_size_t held_bytes; /* Of bodies and unsent replies. */
    atomic_size_t dropped[DROP_CAUSES];

    size_t logged[DROP_CAUSES];
    gint64 quiet_until[DROP_CAUSES];
} Overload;

/** Whether a body or a reply of this size may be held. A small one always may. */
bool overload_has_room(const Overload *overload, size_t bytes);

/** Warns of what was dropped since its last warning. That is at most every ten seconds for each
 *  cause, unless `now` is G_MAXINT64. For one thread only. */
void overload_log(Overload *overload, gint64 now, const fire_options *options);
