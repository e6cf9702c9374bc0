/* libmicrohttpd times only silence, which a client resets with each byte. These deadlines run from
 * the start of a phase. A connection is ended by shutting its socket down: the library then sees a
 * client that has left, and cleans up as usual. */
#include "server/connections.h"

#include "base/progress.h"

#include <sys/resource.h>
#include <sys/socket.h>

/* For the project's files, and for sockets that are on their way out. */
enum { SPARE_FILES = 256 };

static const gint64 STALLED_TIME = 5 * G_TIME_SPAN_SECOND;

struct Connections {
    Overload *overload;
    size_t limit;
    gint64 allowed[PHASE_ANSWERING];
    GQueue timed; /* Those with a deadline, by the start of their phase. */
};

struct Connection {
    Connections *all;
    int socket;
    Phase phase;
    gint64 since;
    bool ended;
    GList link; /* In `timed`, if its data is set. */
};

static size_t raise_file_limit(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    struct rlimit raised = {files.rlim_max, files.rlim_max};
    return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : files.rlim_cur;
}

Connections *connections_new(const fire_options *options, Overload *overload)
{
    size_t files = raise_file_limit(), wanted = options_integer(options, OPT_MAX_CONNECTIONS);
    size_t limit = MIN(wanted, files - MIN(SPARE_FILES, files / 2));
    if (limit < wanted)
        progress_warn(options, "it may open only %zu files, so it will hold %zu connections", files,
                      limit);

    Connections *connections = g_new(Connections, 1);
    *connections = (Connections){
        overload,
        limit,
        {[PHASE_IDLE] = options_integer(options, OPT_IDLE_TIMEOUT) * G_TIME_SPAN_SECOND,
         [PHASE_TRANSFER] = options_integer(options, OPT_REQUEST_TIMEOUT) * G_TIME_SPAN_SECOND}};
    return connections;
}

void connections_free(Connections *connections)
{
    g_free(connections);
}

size_t connections_limit(const Connections *connections)
{
    return connections->limit;
}

static void stop_clock(Connection *connection)
{
    if (g_steal_pointer(&connection->link.data))
        g_queue_unlink(&connection->all->timed, &connection->link);
}

static void forget(Connection *connection)
{
    stop_clock(connection);
    connection->all->overload->connections -= !connection->ended;
    connection->ended = true;
}

static void end(Connection *connection)
{
    shutdown(connection->socket, SHUT_RDWR);
    forget(connection);
}

bool connections_make_room(Connections *connections)
{
    if (connections->overload->connections < connections->limit)
        return true;
    connections->overload->dropped[DROP_CONNECTION_LIMIT]++;
    Connection *oldest = g_queue_peek_head(&connections->timed);
    if (!oldest || g_get_monotonic_time() - oldest->since < STALLED_TIME)
        return false;
    end(oldest);
    return true;
}

void connections_end_overdue(Connections *connections, gint64 now)
{
    gint64 shortest = MIN(connections->allowed[PHASE_IDLE], connections->allowed[PHASE_TRANSFER]);
    for (GList *link = connections->timed.head, *next; link; link = next) {
        next = link->next;
        Connection *connection = link->data;
        if (now - connection->since < shortest)
            return;
        if (now - connection->since < connections->allowed[connection->phase])
            continue;
        connections->overload->dropped[DROP_DEADLINE] += connection->phase == PHASE_TRANSFER;
        end(connection);
    }
}

Connection *connection_new(Connections *connections, int socket)
{
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){connections, socket};
    connections->overload->connections++;
    connection_enter(connection, PHASE_IDLE);
    return connection;
}

void connection_free(Connection *connection)
{
    if (connection)
        forget(connection);
    g_free(connection);
}

void connection_enter(Connection *connection, Phase phase)
{
    stop_clock(connection);
    connection->phase = phase;
    connection->since = g_get_monotonic_time();
    if (phase != PHASE_ANSWERING && !connection->ended) {
        connection->link.data = connection;
        g_queue_push_tail_link(&connection->all->timed, &connection->link);
    }
}
