/* The HTTP server, on libmicrohttpd. */
#pragma once

#include "server/guard.h"

typedef struct Server Server;

/** Answers on threads of its own until it is freed. Takes the options of serving.def. Borrows all
 *  three. */
Server *server_start(fire_project *project, const Keys *keys, const fire_options *options,
                     fire_error **err);

const char *server_url(const Server *server);

/** Refuses new connections, lets the requests under way finish, and stops. */
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
