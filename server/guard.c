#include "server/guard.h"

#include "server/cors.h"

bool guard_check_settings(const Keys *keys, const fire_options *options, fire_error **err)
{
    if (keys->public && (!keys->secret || g_str_equal(keys->public, keys->secret)))
        return fail(err, FIRE_BAD_INPUT,
                    "FIRE_PUBLIC_KEY needs a different, secret key in FIRE_API_KEY");
    if (options_given(options, OPT_ALLOW_ORIGIN) && !keys->public)
        return fail(err, FIRE_BAD_INPUT,
                    "--allow-origin needs a key for pages to hold, in FIRE_PUBLIC_KEY");
    return cors_check_origins(options, err);
}

/* Keys */

static void digest(const char *text, guint8 bytes[static 32])
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, bytes, &(gsize){32});
}

/* Digests have one length, so the time tells neither the key's bytes nor how many there are. */
static bool is_key(const char *offered, const char *key)
{
    if (!offered || !key)
        return false;
    guint8 theirs[32], ours[32];
    digest(offered, theirs);
    digest(key, ours);

    volatile guint8 difference = 0;
    for (size_t b = 0; b < sizeof ours; b++)
        difference |= theirs[b] ^ ours[b];
    return difference == 0;
}

static const char *bearer_token(const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (!authorization || g_ascii_strncasecmp(authorization, scheme, strlen(scheme)) != 0)
        return NULL;
    const char *token = authorization + strlen(scheme);
    return token + strspn(token, " ");
}

static bool carries(const Request *request, const char *key)
{
    return is_key(bearer_token(request->authorization), key) || is_key(request->api_key, key);
}

Caller guard_identify(const Request *request, const Keys *keys)
{
    if (!keys->secret || carries(request, keys->secret))
        return CALLER_OWNER;
    return carries(request, keys->public) ? CALLER_PUBLIC : CALLER_UNKNOWN;
}

/* Origins */

/* Any other name may be one that a stranger has pointed at 127.0.0.1 (DNS rebinding). The port is
 * free, since a tunnel changes it. */
static bool names_loopback(const char *host)
{
    g_autofree char *name = g_strdup(host);
    char *colon = strrchr(name, ':');
    if (colon && !colon[1 + strspn(colon + 1, "0123456789")])
        *colon = '\0';
    return g_ascii_strcasecmp(name, "localhost") == 0 || g_str_equal(name, "[::1]") ||
           (g_str_has_prefix(name, "127.") && g_hostname_is_ip_address(name));
}

static bool is_own_origin(const Request *request, const char *scheme)
{
    return request->host && g_str_has_prefix(request->origin, scheme) &&
           g_ascii_strcasecmp(request->origin + strlen(scheme), request->host) == 0;
}

/* A browser sends Host always, and Origin with whatever could write or be read by another site. */
Reply guard_origin(const Request *request)
{
    if (request->host && !names_loopback(request->host))
        return reply_problem(STATUS_FORBIDDEN,
                             "Host is \"%.100s\", expected localhost or a loopback address; "
                             "set FIRE_API_KEY to serve other names",
                             request->host);
    if (request->origin && !is_own_origin(request, "http://"))
        return reply_problem(STATUS_FORBIDDEN, "pages from \"%.100s\" may not call this server",
                             request->origin);
    return NO_REPLY;
}

/* Routes and their input */

static Reply guard_public_route(const Request *request, const Route *route,
                                const fire_options *options)
{
    if (!route || route->access == ACCESS_OWNER)
        return reply_problem(STATUS_FORBIDDEN, "the public key may not send %.20s %.100s",
                             request->method, request->path);
    if (request->origin && !cors_allows(request, options) && !is_own_origin(request, "http://") &&
        !is_own_origin(request, "https://"))
        return reply_problem(STATUS_FORBIDDEN, "--allow-origin does not name \"%.100s\"",
                             request->origin);
    return NO_REPLY;
}

Reply guard_route(const Request *request, Caller caller, const Route *route,
                  const fire_options *options)
{
    bool keyless =
        route ? route->access == ACCESS_ANYONE : !g_str_has_prefix(request->path, "/v1/");
    if (keyless || caller == CALLER_OWNER)
        return NO_REPLY;
    if (caller == CALLER_PUBLIC)
        return guard_public_route(request, route, options);
    if (bearer_token(request->authorization) || request->api_key)
        return reply_problem(STATUS_UNAUTHORIZED, "that is not this server's key");
    return reply_problem(STATUS_UNAUTHORIZED,
                         "this server needs its key, as a bearer token or in X-API-Key");
}

/* The first key, at any depth, that is closed and has a value. An empty `user` names nobody. */
static const char *closed_key_in(const Routes *routes, json_t *value)
{
    const char *key, *found = NULL;
    size_t index;
    json_t *member;
    json_array_foreach (value, index, member)
        found = found ? found : closed_key_in(routes, member);
    json_object_foreach (value, key, member) {
        if (json_is_null(member) || g_strcmp0(json_string_value(member), "") == 0)
            continue;
        if (!routes_input_is_public(routes, key))
            return key;
        found = found ? found : closed_key_in(routes, member);
    }
    return found;
}

Reply guard_public_input(const Routes *routes, json_t *input)
{
    const char *key = closed_key_in(routes, input);
    return key ? reply_problem(STATUS_FORBIDDEN, "the public key may not give \"%s\"", key)
               : NO_REPLY;
}
