#include "cli/ask.h"
#include "cli/terminal.h"
#include "server/server.h"

#include <semaphore.h>
#include <signal.h>

/* For g_free; NULL if there is none. A secret that was read from a file often ends in a line
 * break, which no header could carry. */
static char *key_from_environment(const char *name)
{
    const char *typed = g_getenv(name);
    g_autofree char *key = g_strstrip(g_strdup(typed ? typed : ""));
    return *key ? g_steal_pointer(&key) : NULL;
}

/* A log has no use for the stages of each request. Many threads call this at once. */
static bool log_warnings(void *data G_GNUC_UNUSED, const char *stage, size_t done G_GNUC_UNUSED,
                         size_t total G_GNUC_UNUSED, const char *note)
{
    if (!stage)
        remark(PLAIN, "fire: %s\n", note);
    return true;
}

static void announce(const Call *call, const Server *server, bool has_key)
{
    if (options_switch(call->options, OPT_JSON)) {
        g_autoptr(json_t) address = json_pack("{ss}", "url", server_url(server));
        say_json(address);
    } else {
        say(PLAIN, "Serving %s at ", call->arguments[0]);
        say(BOLD, "%s", server_url(server));
        say(PLAIN, " %s. Ctrl-C stops it.\n",
            has_key ? "to those who have the key" : "to this machine only");
    }
    fflush(stdout);
}

/* OpenBLAS starts threads before main, so no mask could keep a signal from all of them. */
static sem_t stopping;

static void ask_to_stop(int number G_GNUC_UNUSED)
{
    sem_post(&stopping);
}

static void on_stop_signals(void (*handler)(int))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static bool serve(const Call *call, fire_error **err)
{
    sem_init(&stopping, 0, 0);
    on_stop_signals(ask_to_stop);

    g_autofree char *key = key_from_environment("FIRE_API_KEY");
    g_autofree char *public_key = key_from_environment("FIRE_PUBLIC_KEY");
    Keys keys = {key, public_key};
    g_autoptr(fire_options) options = options_copy(call->options);
    fire_options_set_progress(options, log_warnings, NULL);
    /* The library waits for a file far longer than a server should, unless it is told. */
    options_set(options, OPT_MAX_WAIT, options_text(call->options, OPT_MAX_WAIT), NULL);
    g_autoptr(fire_project) project = fire_open(call->arguments[0], options, err);
    g_autoptr(Server) server = project ? server_start(project, &keys, options, err) : NULL;
    if (!server)
        return false;

    announce(call, server, key != NULL);
    while (sem_wait(&stopping) != 0)
        continue;
    on_stop_signals(SIG_DFL); /* A second signal does not wait for the drain. */
    return true;
}

const Command serve_command = {
    .name = "serve",
    .arguments = "PROJECT",
    .least = 1,
    .most = 1,
    .summary = "Answer over HTTP, with a page to explore",
    .examples = "  fire serve shop.fire\n"
                "  curl 'localhost:8080/v1/explain?user=u1&item=h1'\n"
                "  FIRE_API_KEY=$(cat key.txt) fire serve shop.fire --host 0.0.0.0 --port 9000\n",
    .use = FOR_SERVE,
    .run = serve,
};
