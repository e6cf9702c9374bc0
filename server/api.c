#include "server/api.h"

#include "base/handles.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/resource.h"
#include "server/guard.h"
#include "server/input.h"
#include "server/metrics.h"
#include "server/page.h"

#include <assert.h>

struct Api {
    fire_project *project;
    const char *key;
    const fire_options *options;
    Routes *routes;
    Metrics *metrics;
};

Api *api_new(fire_project *project, const char *key, const fire_options *options)
{
    Api *api = g_new(Api, 1);
    *api = (Api){project, key, options, routes_load()};
    api->metrics = metrics_new(api->routes);
    return api;
}

void api_free(Api *api)
{
    if (!api)
        return;
    metrics_free(api->metrics);
    routes_free(api->routes);
    g_free(api);
}

/* The routes about the server itself */

bool api_is_ready(Api *api, fire_error **err)
{
    g_autoptr(fire_result) summary = fire_query(api->project, "project", NULL, err);
    return summary != NULL;
}

static Reply report_health(const char *status)
{
    g_autoptr(json_t) health = json_pack("{ss}", "status", status);
    return reply_json(health);
}

/* Anyone may ask, so the cause, which names a file, is left to the routes behind the key. */
static Reply report_readiness(Api *api)
{
    return api_is_ready(api, NULL)
               ? report_health("ready")
               : reply_problem(STATUS_UNAVAILABLE, "the project cannot be read");
}

static Reply report_metrics(Api *api)
{
    g_autoptr(fire_result) summary = fire_query(api->project, "project", NULL, NULL);
    return (Reply){STATUS_OK, "text/plain; version=0.0.4; charset=utf-8",
                   metrics_text(api->metrics, summary)};
}

static Reply report_on_server(Api *api, const char *name)
{
    if (g_str_equal(name, "live"))
        return report_health("live");
    if (g_str_equal(name, "ready"))
        return report_readiness(api);
    if (g_str_equal(name, "metrics"))
        return report_metrics(api);
    assert(g_str_equal(name, "openapi"));
    return (Reply){STATUS_OK, "application/json", g_strdup(resource_text("server/openapi.json"))};
}

/* Dispatch */

static bool is_json(const char *content_type)
{
    static const char json[] = "application/json";
    return content_type && g_ascii_strncasecmp(content_type, json, strlen(json)) == 0 &&
           strchr("; ", content_type[strlen(json)]);
}

static Reply check_access(const Api *api, const Route *route, const Request *request)
{
    if (!api->key)
        return guard_origin(request);
    bool public = route ? route->public : !g_str_has_prefix(request->path, "/v1/");
    return public ? NO_REPLY : guard_key(request, api->key);
}

static Reply refuse(const Api *api, const Route *route, const Request *request)
{
    Reply refusal = check_access(api, route, request);
    if (refusal.status)
        return refusal;
    if (request->body_size > MAX_BODY_BYTES)
        return reply_problem(STATUS_CONTENT_TOO_LARGE, "the body is over %d bytes", MAX_BODY_BYTES);
    if (route && route->body && !is_json(request->content_type))
        return reply_problem(STATUS_UNSUPPORTED_MEDIA_TYPE,
                             "Content-Type is \"%.100s\", expected application/json",
                             request->content_type ? request->content_type : "");
    return NO_REPLY;
}

static Reply refuse_method(const Request *request, const char *allow)
{
    Reply reply = reply_problem(STATUS_METHOD_NOT_ALLOWED,
                                "the method is %.20s, expected one of %s", request->method, allow);
    reply.header = "Allow";
    reply.header_text = allow;
    return reply;
}

static Reply answer_without_route(const Api *api, const Request *request)
{
    const Route *sibling = routes_find(api->routes, request->path, NULL);
    if (sibling)
        return refuse_method(request, sibling->allow);

    Reply file = page_file(request->path);
    if (!file.status)
        return reply_problem(STATUS_NOT_FOUND, "there is no route %.100s; /openapi.json lists them",
                             request->path);
    if (g_str_equal(request->method, "GET") || g_str_equal(request->method, "HEAD"))
        return file;
    g_free(file.body);
    return refuse_method(request, "HEAD, GET");
}

static Reply answer_route(Api *api, const Route *route, const Request *request)
{
    if (!route->question)
        return report_on_server(api, route->name);

    g_autoptr(fire_error) err = NULL;
    g_autoptr(json_t) input = input_read(route, request, &err);
    g_autofree char *json = input ? json_to_exact_line(input) : NULL;
    g_autoptr(fire_result) answer =
        json ? fire_query(api->project, route->question, json, &err) : NULL;
    if (answer)
        return (Reply){STATUS_OK, "application/json", g_strdup(fire_result_get_json(answer))};

    /* To the library a damaged project is bad input, but it is not the client's. */
    bool ours = input && fire_error_get_kind(err) == FIRE_BAD_INPUT && !api_is_ready(api, NULL);
    Reply reply = ours ? reply_problem(STATUS_UNAVAILABLE, "%s", fire_error_get_message(err))
                       : reply_error(err);
    if (reply.status >= STATUS_SERVER_ERROR)
        progress_warn(api->options, "%s failed: %s", route->name, fire_error_get_message(err));
    return reply;
}

Reply api_screen(Api *api, const Request *request)
{
    const Route *route = routes_find(api->routes, request->path, request->method);
    Reply refusal = refuse(api, route, request);
    if (refusal.status)
        metrics_record(api->metrics, route, refusal.status, 0);
    return refusal;
}

Reply api_answer(Api *api, const Request *request)
{
    gint64 began = g_get_monotonic_time();
    const Route *route = routes_find(api->routes, request->path, request->method);
    Reply reply = refuse(api, route, request);
    if (!reply.status)
        reply = route ? answer_route(api, route, request) : answer_without_route(api, request);
    metrics_record(api->metrics, route, reply.status,
                   (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
    return reply;
}
