/* A server of the OpenAI API: its address, its key, and how to be patient with it.
 * No other file sees the key. */
#pragma once

#include "base/http.h"

typedef struct Endpoint Endpoint;

/** From --llm-url, OPENAI_BASE_URL and OPENAI_API_KEY. Borrows the options. */
Endpoint *endpoint_new(const fire_options *options, fire_error **err);
void endpoint_free(Endpoint *endpoint);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Endpoint, endpoint_free)

bool endpoint_is_openai(const Endpoint *endpoint);

/** The address with no password or query, which tells one server from another. */
const char *endpoint_name(const Endpoint *endpoint);

typedef struct {
    const char *stage;               /* For progress. */
    const char *path;                /* Such as "chat/completions". */
    const char *body, *content_type; /* With none it is a GET, ... */
    const char *method;              /* ... unless this says otherwise. */
    bool once;                       /* It must not be repeated if it may have taken effect. */
    bool brief;                      /* The caller can do without it, so it is soon given up. */
    bool *queue_is_full;             /* Set if that is why it failed. May be NULL. */
} EndpointCall;

bool endpoint_start(const Endpoint *endpoint, HttpPool *pool, const EndpointCall *call, void *tag,
                    fire_error **err);

/** A copy of what the server said, for g_free, without the key. */
char *endpoint_redact(const Endpoint *endpoint, const char *text);

/** Fails with the server's name, and `cause` without the key. */
bool endpoint_fail(const Endpoint *endpoint, const char *cause, fire_error **err);

/** Makes one request, with retries, and gives the body. FIRE_NOT_FOUND stands for a 404. */
GString *endpoint_call(const Endpoint *endpoint, const EndpointCall *call, fire_error **err);
