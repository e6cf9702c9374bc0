/* Lets the pages that --allow-origin names read what the public key may ask for. */
#pragma once

#include "base/options.h"
#include "server/routes.h"

/** Fails unless each is `*` or an origin. */
bool cors_check_origins(const fire_options *options, fire_error **err);

bool cors_allows(const Request *request, const fire_options *options);

/** Whether a browser is asking, with no key yet, if its page may send a request. */
bool cors_is_preflight(const Request *request);

/** The answer to that, for an allowed origin. */
Reply cors_preflight(const Routes *routes, const Request *request);

/** Lets the request's page read the reply. */
void cors_share(Reply *reply, const Request *request);
