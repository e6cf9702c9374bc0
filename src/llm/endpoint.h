/* A server of the OpenAI API: its address, its key, and how to be patient with it.
 * No other file sees the key. */
#pragma once

#include "llm/reply.h"

typedef struct Endpoint Endpoint;

/** From --llm-url, OPENAI_BASE_URL and OPENAI_API_KEY. Borrows the options. */
Endpoint *endpoint_new(const fire_options *options, fire_error **err);
void endpoint_free(Endpoint *endpoint);

bool endpoint_is_openai(const Endpoint *endpoint);

/** Starts a request for a path such as "chat/completions". With no body it is a GET. */
bool endpoint_start(const Endpoint *endpoint, HttpPool *pool, const char *path, const char *body,
                    const char *content_type, void *tag, fire_error **err);

/** Seconds to wait after a request's `failures`th failure, or -1 to give it up. */
double endpoint_delay(const HttpFailure *failure, int failures);

/** A copy of what the server said, for g_free, without the key. */
char *endpoint_redact(const Endpoint *endpoint, const char *text);

/** Fails with the server's name, and `cause` without the key. */
bool endpoint_fail(const Endpoint *endpoint, const char *cause, fire_error **err);

typedef struct {
    const char *stage; /* For progress. */
    const char *path, *body, *content_type;
    bool once; /* It must not be repeated if it may have taken effect. */
} EndpointCall;

/** Makes one request, with retries, and gives the body. FIRE_NOT_FOUND stands for a 404. */
GString *endpoint_call(const Endpoint *endpoint, const EndpointCall *call, fire_error **err);
