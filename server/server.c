/* One thread runs libmicrohttpd's event loop. It does all the reading and sending, so a slow client
 * costs a socket and no thread, and it answers what needs no project. The rest goes to workers,
 * with a queue for each kind of work, so that neither writes nor reads can hold up the other. */
#include "server/server.h"

#include "server/connections.h"
#include "server/exchange.h"
#include "server/listener.h"

#include <pthread.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 100,       /* How late a deadline may be seen. */
    HURRIED_TICK_MILLISECONDS = 5, /* In a drain, or while there are lingering sockets to poll. */
    ENDING_CONNECTIONS = 64,       /* Beyond our limit: we have ended them, and it has not. */
    FEWEST_READERS = 4,            /* So that one long question leaves some for the rest. */
    MOST_READERS = 32,
    WRITERS = 2, /* One reads its reviews while the other writes. */
};

/* A drain ends within the 30 s that Kubernetes allows. Its start waits for requests that are on
 * their way to an open connection. */
static const gint64 LONGEST_DRAIN = 25 * G_TIME_SPAN_SECOND;
static const gint64 SHORTEST_DRAIN = 50 * G_TIME_SPAN_MILLISECOND;

struct Server {
    const fire_options *options;
    Exchanges exchanges;
    Connections *connections;
    struct MHD_Daemon *daemon;
    char *url;
    pthread_t loop;
    gint64 last_tick;
    bool running;
    atomic_bool stopping;
};

/* The loop */

static void tick(Server *server, gint64 now)
{
    gint64 max_wait = (gint64)(options_real(server->options, OPT_MAX_WAIT) * G_TIME_SPAN_SECOND);
    for (Work work = WORK_TRIVIAL + 1; work < WORK_KINDS; work++)
        workers_expire(server->exchanges.workers[work], now - max_wait);
    connections_end_overdue(server->connections, now);
    linger_advance(&server->exchanges.lingering, now);
    overload_log(api_overload(server->exchanges.api), now, server->options);
}

static void run_once(Server *server)
{
    bool hurried = server->exchanges.lingering.count || server->exchanges.draining;
    int interval = hurried ? HURRIED_TICK_MILLISECONDS : TICK_MILLISECONDS;
    MHD_run_wait(server->daemon, interval);
    gint64 now = g_get_monotonic_time();
    if (now - server->last_tick >= interval * G_TIME_SPAN_MILLISECOND) {
        server->last_tick = now;
        tick(server, now);
    }
}

static void drain(Server *server)
{
    server->exchanges.draining = true;
    int listener = MHD_quiesce_daemon(server->daemon);
    close(listener); /* Else the kernel would go on accepting for us. */

    gint64 began = g_get_monotonic_time();
    while (g_get_monotonic_time() - began <
           (server->exchanges.under_way ? LONGEST_DRAIN : SHORTEST_DRAIN))
        run_once(server);
}

static void *run_loop(void *data)
{
    Server *server = data;
    while (!server->stopping)
        run_once(server);
    drain(server);
    return NULL;
}

/* Starting and stopping */

static enum MHD_Result may_accept(void *connections, const struct sockaddr *address G_GNUC_UNUSED,
                                  socklen_t size G_GNUC_UNUSED)
{
    return connections_make_room(connections) ? MHD_YES : MHD_NO;
}

static void track_connection(void *connections, struct MHD_Connection *peer, void **connection,
                             enum MHD_ConnectionNotificationCode change)
{
    if (change == MHD_CONNECTION_NOTIFY_STARTED)
        *connection = connection_new(
            connections,
            MHD_get_connection_info(peer, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    else
        connection_free(g_steal_pointer(connection));
}

static struct MHD_Daemon *start_daemon(Server *server, int listener)
{
    struct MHD_OptionItem settings[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener},
        {MHD_OPTION_CONNECTION_LIMIT,
         (intptr_t)connections_limit(server->connections) + ENDING_CONNECTIONS},
        {MHD_OPTION_CONNECTION_TIMEOUT, options_integer(server->options, OPT_IDLE_TIMEOUT)},
        {MHD_OPTION_NOTIFY_CONNECTION, (intptr_t)track_connection, server->connections},
        {MHD_OPTION_URI_LOG_CALLBACK, (intptr_t)exchange_begin, &server->exchanges},
        {MHD_OPTION_NOTIFY_COMPLETED, (intptr_t)exchange_end, &server->exchanges},
        {MHD_OPTION_END},
    };
    return MHD_start_daemon(MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, may_accept,
                            server->connections, exchange_advance, &server->exchanges,
                            MHD_OPTION_ARRAY, settings, MHD_OPTION_END);
}

static bool start_workers(Server *server, fire_error **err)
{
    int threads[WORK_KINDS] = {
        [WORK_STATUS] = 1,
        [WORK_READ] = CLAMP(options_threads(server->options), FEWEST_READERS, MOST_READERS),
        [WORK_WRITE] = WRITERS,
    };
    Workers **workers = server->exchanges.workers;
    for (Work work = WORK_TRIVIAL + 1; work < WORK_KINDS; work++) {
        workers[work] = workers_new(threads[work], exchange_answer, exchange_give_up, err);
        if (!workers[work])
            return false;
    }
    return true;
}

Server *server_start(fire_project *project, const Keys *keys, const fire_options *options,
                     fire_error **err)
{
    g_autoptr(Server) server = g_new0(Server, 1);
    server->options = options;
    Api *api = server->exchanges.api = api_new(project, keys, options);
    if (!guard_check_settings(keys, options, err) || !api_is_ready(api, err) ||
        !start_workers(server, err))
        return NULL;

    int listener = listener_open(options_text(options, OPT_HOST),
                                 (int)options_integer(options, OPT_PORT), keys->secret, err);
    if (listener < 0)
        return NULL;

    server->url = listener_url(listener);
    server->connections = connections_new(options, api_overload(api));
    server->daemon = start_daemon(server, listener);
    server->running = server->daemon && pthread_create(&server->loop, NULL, run_loop, server) == 0;
    if (!server->running)
        return fail_null(err, FIRE_BACKEND, "libmicrohttpd cannot serve %s", server->url);
    return g_steal_pointer(&server);
}

const char *server_url(const Server *server)
{
    return server->url;
}

void server_free(Server *server)
{
    if (!server)
        return;
    server->stopping = true;
    if (server->running)
        pthread_join(server->loop, NULL);

    /* The daemon must not stop while a connection is suspended. */
    for (Work work = 0; work < WORK_KINDS; work++)
        workers_free(server->exchanges.workers[work]);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    linger_advance(&server->exchanges.lingering, G_MAXINT64);
    overload_log(api_overload(server->exchanges.api), G_MAXINT64, server->options);

    connections_free(server->connections);
    api_free(server->exchanges.api);
    g_free(server->url);
    g_free(server);
}
