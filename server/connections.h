/* The open connections: their number, and how long each may take. For the event loop's thread. */
#pragma once

#include "server/overload.h"

typedef enum {
    PHASE_IDLE,      /* No request has a whole first line. */
    PHASE_TRANSFER,  /* The rest of a request is arriving, or a reply is leaving. */
    PHASE_ANSWERING, /* The client waits for us, so it has no deadline. */
} Phase;

typedef struct Connections Connections;
typedef struct Connection Connection;

/** Borrows `overload`. It raises the process's limit on open files as far as it may. */
Connections *connections_new(const fire_options *options, Overload *overload);
void connections_free(Connections *connections);

/** --max-connections, or fewer if the process may not open so many files. */
size_t connections_limit(const Connections *connections);

/** Whether one more may be accepted. At the limit, one that has long been stalled is ended. */
bool connections_make_room(Connections *connections);

/** Ends those that are past the deadline of their phase. */
void connections_end_overdue(Connections *connections, gint64 now);

/** It begins as idle. The socket is borrowed. */
Connection *connection_new(Connections *connections, int socket);
void connection_free(Connection *connection);

/** Starts the phase's clock. */
void connection_enter(Connection *connection, Phase phase);
