/* Sockets whose request was refused before its body came. Closing on unread bytes resets the
 * connection, and a client that is still sending would never read why (RFC 9112, section 9.6). So
 * each is kept for a moment, and what arrives is thrown away. */
#pragma once

#include <glib.h>

/** Zeroed to begin with. */
typedef struct {
    size_t count;
    struct {
        int socket;
        gint64 deadline;
    } kept[64];
} Lingering;

/** Keeps a copy of the socket, if there is room. */
void linger_add(Lingering *lingering, int socket);

/** Discards what has arrived, without waiting, and closes the sockets that are done or overdue. */
void linger_advance(Lingering *lingering, gint64 now);
