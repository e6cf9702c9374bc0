#include "server/cors.h"

/* The origin as a browser writes it, for g_free; NULL if `typed` is more or less than one. */
static char *origin_of(const char *typed)
{
    g_autoptr(GUri) uri = g_uri_parse(typed, G_URI_FLAGS_SCHEME_NORMALIZE, NULL);
    const char *host = uri ? g_uri_get_host(uri) : NULL;
    if (!host || !*host || strchr(host, '*') || strlen(g_uri_get_path(uri)) > 1 ||
        g_uri_get_userinfo(uri) || g_uri_get_query(uri) || g_uri_get_fragment(uri))
        return NULL;

    const char *scheme = g_uri_get_scheme(uri);
    int port = g_uri_get_port(uri);
    bool is_usual = port == (g_str_equal(scheme, "https") ? 443 : 80);
    return g_uri_join(G_URI_FLAGS_NONE, scheme, NULL, host, is_usual ? -1 : port, "", NULL, NULL);
}

bool cors_check_origins(const fire_options *options, fire_error **err)
{
    for (const char *const *typed = options_list(options, OPT_ALLOW_ORIGIN); *typed; typed++) {
        g_autofree char *origin = origin_of(*typed);
        if (!origin && !g_str_equal(*typed, "*"))
            return fail(err, FIRE_BAD_INPUT,
                        "--allow-origin is \"%s\", expected * or one origin with no path, such as "
                        "https://shop.example; repeat it for each",
                        *typed);
    }
    return true;
}

bool cors_allows(const Request *request, const fire_options *options)
{
    if (!request->origin)
        return false;
    for (const char *const *typed = options_list(options, OPT_ALLOW_ORIGIN); *typed; typed++) {
        g_autofree char *origin = origin_of(*typed);
        if (!origin || g_ascii_strcasecmp(origin, request->origin) == 0) /* NULL is the star. */
            return true;
    }
    return false;
}

bool cors_is_preflight(const Request *request)
{
    return request->planned_method && g_str_equal(request->method, "OPTIONS");
}

Reply cors_preflight(const Routes *routes, const Request *request)
{
    const Route *route = routes_find(routes, request->path, request->planned_method);
    if (!route || route->access == ACCESS_OWNER)
        return reply_problem(STATUS_FORBIDDEN, "a page may not send %.20s %.100s",
                             request->planned_method, request->path);

    /* The methods that such routes have are among those that browsers always allow. */
    Reply reply = {STATUS_NO_CONTENT, NULL, g_strdup("")};
    reply_add_header(&reply, "Access-Control-Allow-Headers",
                     "Authorization, X-API-Key, Content-Type");
    reply_add_header(&reply, "Access-Control-Max-Age", "7200");
    cors_share(&reply, request);
    return reply;
}

void cors_share(Reply *reply, const Request *request)
{
    reply_add_header(reply, "Access-Control-Allow-Origin", request->origin);
    reply_add_header(reply, "Access-Control-Expose-Headers", "Retry-After");
    reply_add_header(reply, "Vary", "Origin");
}
