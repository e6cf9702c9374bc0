#include "server/api.h"

#include "base/handles.h"
#include "base/limits.h"
#include "base/progress.h"
#include "base/resource.h"
#include "server/cors.h"
#include "server/input.h"
#include "server/metrics.h"
#include "server/page.h"

#include <assert.h>

struct Api {
    fire_project *project;
    Keys keys;
    const fire_options *options;
    Routes *routes;
    Metrics *metrics;
    Overload overload;
};

/* A request, with what its headers say about it. */
typedef struct {
    const Request *request;
    const Route *route; /* May be NULL. */
    Caller caller;
} Routed;

Api *api_new(fire_project *project, const Keys *keys, const fire_options *options)
{
    Api *api = g_new(Api, 1);
    *api = (Api){project, keys ? *keys : (Keys){0}, options, routes_load()};
    api->metrics = metrics_new(api->routes, &api->overload);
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

Overload *api_overload(Api *api)
{
    return &api->overload;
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

static Routed route_request(const Api *api, const Request *request)
{
    return (Routed){request, routes_find(api->routes, request->path, request->method),
                    guard_identify(request, &api->keys)};
}

static Reply check_access(const Api *api, Routed routed)
{
    if (cors_is_preflight(routed.request) && cors_allows(routed.request, api->options))
        return cors_preflight(api->routes, routed.request);
    return api->keys.secret ? guard_route(routed.request, routed.caller, routed.route, api->options)
                            : guard_origin(routed.request);
}

/* The reply that the headers alone call for, or NO_REPLY. */
static Reply screen(const Api *api, Routed routed)
{
    const Request *request = routed.request;
    Reply refusal = check_access(api, routed);
    if (refusal.status)
        return refusal;
    if (request->body_size > MAX_BODY_BYTES)
        return reply_problem(STATUS_CONTENT_TOO_LARGE, "the body is over %d bytes", MAX_BODY_BYTES);
    if (routed.route && routed.route->body && !is_json(request->content_type))
        return reply_problem(STATUS_UNSUPPORTED_MEDIA_TYPE,
                             "Content-Type is \"%.100s\", expected application/json",
                             request->content_type ? request->content_type : "");
    return NO_REPLY;
}

static Reply refuse_method(const Request *request, const char *allow)
{
    Reply reply = reply_problem(STATUS_METHOD_NOT_ALLOWED,
                                "the method is %.20s, expected one of %s", request->method, allow);
    reply_add_header(&reply, "Allow", allow);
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

static Work work_of(const Route *route)
{
    if (!route || g_str_equal(route->name, "live") || g_str_equal(route->name, "openapi"))
        return WORK_TRIVIAL;
    if (!route->question)
        return WORK_STATUS;
    return g_str_equal(route->method, "get") || route->access != ACCESS_OWNER ? WORK_READ
                                                                              : WORK_WRITE;
}

static Reply drop(Api *api, DropCause cause)
{
    api->overload.dropped[cause]++;
    return reply_problem(STATUS_UNAVAILABLE, "%s; try again", drop_names[cause].words);
}

static Reply report_failure(Api *api, Routed routed, const fire_error *error)
{
    /* To the library a damaged project is bad input, but it is not the client's. */
    bool damaged = fire_error_get_kind(error) == FIRE_BAD_INPUT && !api_is_ready(api, NULL);
    const char *message = fire_error_get_message(error);
    Status status = damaged ? STATUS_UNAVAILABLE : status_of_error(error);
    if (status < STATUS_SERVER_ERROR)
        return reply_error(error);

    /* The cause may name the server's files. */
    progress_warn(api->options, "%s failed: %s", routed.route->name, message);
    return reply_problem(
        status, "%s", routed.caller == CALLER_OWNER ? message : "the server's log has the cause");
}

static Reply answer_question(Api *api, Routed routed)
{
    g_autoptr(fire_error) err = NULL;
    g_autoptr(json_t) input = input_read(routed.route, routed.request, &err);
    if (!input)
        return reply_error(err);
    Reply refusal =
        routed.caller == CALLER_OWNER ? NO_REPLY : guard_public_input(api->routes, input);
    if (refusal.status)
        return refusal;

    g_autofree char *json = json_to_exact_line(input);
    g_autoptr(fire_result) answer = fire_query(api->project, routed.route->question, json, &err);
    if (!answer)
        return report_failure(api, routed, err);

    /* A write is done by now, so its answer must go out. */
    const char *text = fire_result_get_json(answer);
    if (work_of(routed.route) == WORK_READ && !overload_has_room(&api->overload, strlen(text)))
        return drop(api, DROP_MEMORY);
    return (Reply){STATUS_OK, "application/json", g_strdup(text)};
}

static Reply answer(Api *api, Routed routed)
{
    Reply reply = screen(api, routed);
    if (reply.status)
        return reply;
    if (!routed.route)
        return answer_without_route(api, routed.request);
    return routed.route->question ? answer_question(api, routed)
                                  : report_on_server(api, routed.route->name);
}

/* No page may read what the secret key is told, so one that holds it by mistake does not work. */
static Reply finish(Api *api, Routed routed, Reply reply)
{
    const Request *request = routed.request;
    if (routed.caller != CALLER_OWNER && !cors_is_preflight(request) &&
        cors_allows(request, api->options))
        cors_share(&reply, request);
    gint64 taken = request->received ? g_get_monotonic_time() - request->received : 0;
    metrics_record(api->metrics, routed.route, reply.status, (double)taken / G_USEC_PER_SEC);
    return reply;
}

Reply api_screen(Api *api, const Request *request)
{
    Routed routed = route_request(api, request);
    Reply refusal = screen(api, routed);
    return refusal.status ? finish(api, routed, refusal) : NO_REPLY;
}

Work api_work(const Api *api, const Request *request)
{
    Routed routed = route_request(api, request);
    Reply refusal = screen(api, routed);
    g_free(refusal.body);
    return refusal.status ? WORK_TRIVIAL : work_of(routed.route);
}

Reply api_answer(Api *api, const Request *request)
{
    Routed routed = route_request(api, request);
    return finish(api, routed, answer(api, routed));
}

Reply api_drop(Api *api, const Request *request, DropCause cause)
{
    return finish(api, route_request(api, request), drop(api, cause));
}
