/* Who may ask what. Each check gives a refusal, or NO_REPLY. */
#pragma once

#include "base/options.h"
#include "server/routes.h"

/** Either may be NULL. */
typedef struct {
    const char *secret; /* Allows everything. */
    const char *public; /* A page may hold it, so it allows only what anyone may see. */
} Keys;

typedef enum { CALLER_UNKNOWN, CALLER_PUBLIC, CALLER_OWNER } Caller;

/** Fails if the keys and --allow-origin do not go together. */
bool guard_check_settings(const Keys *keys, const fire_options *options, fire_error **err);

/** By the request's key. On a server with none, everyone is the owner. */
Caller guard_identify(const Request *request, const Keys *keys);

/** For a server with a key. `route` is NULL if the request has none. */
Reply guard_route(const Request *request, Caller caller, const Route *route,
                  const fire_options *options);

/** For the public key: `input` may hold only what the document opens to it. */
Reply guard_public_input(const Routes *routes, json_t *input);

/** For a server without a key: the request must not come from another site's page. */
Reply guard_origin(const Request *request);
