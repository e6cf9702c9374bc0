#include "server/linger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READS_A_TURN = 32 };

static const gint64 LINGER_TIME = 2 * G_TIME_SPAN_SECOND;

void linger_add(Lingering *lingering, int socket)
{
    bool has_room = lingering->count < G_N_ELEMENTS(lingering->kept);
    int copy = has_room ? fcntl(socket, F_DUPFD_CLOEXEC, 0) : -1;
    if (copy < 0)
        return;
    shutdown(copy, SHUT_WR);
    lingering->kept[lingering->count].socket = copy;
    lingering->kept[lingering->count++].deadline = g_get_monotonic_time() + LINGER_TIME;
}

/* Whether the client may send more. */
static bool discard_input(int socket)
{
    char unread[1 << 16];
    ssize_t size = 1;
    for (int r = 0; r < READS_A_TURN && size > 0; r++)
        size = recv(socket, unread, sizeof unread, MSG_DONTWAIT);
    return size > 0 || (size < 0 && errno == EAGAIN);
}

void linger_advance(Lingering *lingering, gint64 now)
{
    for (size_t s = lingering->count; s-- > 0;)
        if (now >= lingering->kept[s].deadline || !discard_input(lingering->kept[s].socket)) {
            close(lingering->kept[s].socket);
            lingering->kept[s] = lingering->kept[--lingering->count];
        }
}
