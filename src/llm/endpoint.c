#include "llm/endpoint.h"

#include "base/progress.h"
#include "llm/failure.h"

#include <math.h>

static const char OPENAI_URL[] = "https://api.openai.com/v1";

enum {
    BRIEF_FAILURES = 2,
    BRIEF_SECONDS = 20,
    SHORTEST_SECRET = 7, /* Below this a key is a placeholder, such as "ollama" or "EMPTY". */
    LONGEST_CAUSE = 400,
    POLL_MILLISECONDS = 100,
};

struct Endpoint {
    const fire_options *options;
    GUri *uri;
    char *name;
    char *key; /* May be NULL. */
};

static const char *from_environment(const char *name)
{
    const char *value = g_getenv(name);
    return value && *value ? value : NULL;
}

/* The message does not quote the address, which may hold a password. */
static GUri *read_address(const fire_options *options, fire_error **err)
{
    const char *url = options_given(options, OPT_LLM_URL) ? options_text(options, OPT_LLM_URL)
                                                          : from_environment("OPENAI_BASE_URL");
    g_autoptr(GUri) uri = g_uri_parse(url ? url : OPENAI_URL, G_URI_FLAGS_ENCODED, NULL);
    if (uri && g_strv_contains((const char *[]){"http", "https", NULL}, g_uri_get_scheme(uri)) &&
        g_uri_get_host(uri) && *g_uri_get_host(uri))
        return g_steal_pointer(&uri);
    return fail_null(err, FIRE_BAD_INPUT, "%s must be an address like http://localhost:11434/v1",
                     options_given(options, OPT_LLM_URL) ? "--llm-url" : "OPENAI_BASE_URL");
}

static bool read_key(char **key, fire_error **err)
{
    const char *given = from_environment("OPENAI_API_KEY");
    *key = given ? g_strstrip(g_strdup(given)) : NULL;
    for (const char *c = *key; c && *c; c++)
        if (!g_ascii_isprint(*c))
            return fail(err, FIRE_BAD_INPUT,
                        "OPENAI_API_KEY holds a line break or another character that no key has");
    return true;
}

Endpoint *endpoint_new(const fire_options *options, fire_error **err)
{
    g_autoptr(Endpoint) endpoint = g_new(Endpoint, 1);
    *endpoint = (Endpoint){options, read_address(options, err)};
    if (!endpoint->uri || !read_key(&endpoint->key, err))
        return NULL;
    endpoint->name = g_uri_to_string_partial(endpoint->uri, G_URI_HIDE_USERINFO | G_URI_HIDE_QUERY |
                                                                G_URI_HIDE_FRAGMENT);
    if (g_str_has_suffix(endpoint->name, "/"))
        endpoint->name[strlen(endpoint->name) - 1] = '\0';
    return g_steal_pointer(&endpoint);
}

void endpoint_free(Endpoint *endpoint)
{
    if (!endpoint)
        return;
    g_clear_pointer(&endpoint->uri, g_uri_unref);
    g_free(endpoint->name);
    g_free(endpoint->key);
    g_free(endpoint);
}

bool endpoint_is_openai(const Endpoint *endpoint)
{
    return g_str_has_suffix(g_uri_get_host(endpoint->uri), ".openai.com");
}

const char *endpoint_name(const Endpoint *endpoint)
{
    return endpoint->name;
}

/* Both the address and the path may have a query. */
static char *url_of(GUri *base, const char *path)
{
    g_autofree char *joined = g_build_path("/", "/", g_uri_get_path(base), path, NULL);
    g_autofree char *url =
        g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(base), g_uri_get_userinfo(base),
                   g_uri_get_host(base), g_uri_get_port(base), joined, NULL, NULL);
    const char *query = g_uri_get_query(base);
    return g_strconcat(url, !query ? "" : strchr(path, '?') ? "&" : "?", query, NULL);
}

bool endpoint_start(const Endpoint *endpoint, HttpPool *pool, const EndpointCall *call, void *tag,
                    fire_error **err)
{
    if (!endpoint->key && endpoint_is_openai(endpoint))
        return fail(err, FIRE_BAD_INPUT,
                    "--llm needs a key in OPENAI_API_KEY, or another server in --llm-url");

    g_autofree char *url = url_of(endpoint->uri, call->path);
    double timeout = options_real(endpoint->options, OPT_LLM_TIMEOUT);
    HttpRequest request = {url,
                           endpoint->key,
                           call->body,
                           call->content_type,
                           call->brief ? fmin(timeout, BRIEF_SECONDS) : timeout,
                           call->method};
    http_pool_start(pool, &request, tag);
    return true;
}

char *endpoint_redact(const Endpoint *endpoint, const char *text)
{
    GString *copy = g_string_new(text);
    if (endpoint->key && strlen(endpoint->key) >= SHORTEST_SECRET)
        g_string_replace(copy, endpoint->key, "[the key]", 0);
    return g_string_free(copy, FALSE);
}

static bool fail_as(fire_error_kind kind, const Endpoint *endpoint, const char *cause,
                    fire_error **err)
{
    g_autofree char *safe = endpoint_redact(endpoint, cause);
    return fail(err, kind, "the LLM at %s: %.*s", g_uri_get_host(endpoint->uri), LONGEST_CAUSE,
                safe);
}

bool endpoint_fail(const Endpoint *endpoint, const char *cause, fire_error **err)
{
    return fail_as(FIRE_BACKEND, endpoint, cause, err);
}

static HttpResponse *exchange(const Endpoint *endpoint, const EndpointCall *call, double delay,
                              fire_error **err)
{
    g_autoptr(HttpPool) pool = http_pool_new();
    gint64 start = g_get_monotonic_time() + (gint64)(delay * G_USEC_PER_SEC);
    bool started = false;
    HttpResponse *response = NULL;
    while (!response && progress_report(endpoint->options, call->stage, 0, 0, err)) {
        if (!started && g_get_monotonic_time() >= start) {
            if (!endpoint_start(endpoint, pool, call, NULL, err))
                return NULL;
            started = true;
        }
        response = http_pool_next(pool, POLL_MILLISECONDS);
    }
    return response;
}

GString *endpoint_call(const Endpoint *endpoint, const EndpointCall *call, fire_error **err)
{
    double delay = 0;
    for (int failures = 1;; failures++) {
        g_autoptr(HttpResponse) response = exchange(endpoint, call, delay, err);
        if (!response)
            return NULL;
        if (response->status >= 200 && response->status < 300)
            return g_steal_pointer(&response->body);

        g_autoptr(json_t) body = json_loads(response->body->str, JSON_DECODE_ANY, NULL);
        g_auto(HttpFailure) failure = http_failure_of(response, body);
        delay = http_failure_delay(&failure, failures);
        if (delay < 0 || (call->once && failure.kind != FAILURE_BUSY) ||
            (call->brief && (failures >= BRIEF_FAILURES || delay > BRIEF_SECONDS))) {
            if (call->queue_is_full)
                *call->queue_is_full = http_error_is_full_queue(json_object_get(body, "error"));
            fail_as(response->status == 404 ? FIRE_NOT_FOUND : FIRE_BACKEND, endpoint,
                    failure.cause, err);
            return NULL;
        }
    }
}
