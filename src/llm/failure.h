/* Reads a server's errors, in each provider's shape, and says what they call for. */
#pragma once

#include "base/http.h"

typedef enum {
    FAILURE_NONE,
    FAILURE_BUSY,      /* The server wants every request to wait. */
    FAILURE_TRANSIENT, /* The same request may succeed later. */
    FAILURE_FLAGGED,   /* Moderation refused this text, so the server itself works. */
    FAILURE_REFUSED,   /* This request will never succeed, though others may. */
    FAILURE_FATAL,     /* None will: a wrong key, address or model, or no credit. */
} HttpFailureKind;

typedef struct {
    HttpFailureKind kind;
    long status;     /* For an error inside a 200, the one that it stands for. */
    double wait;     /* Seconds that the server asked for, or -1. */
    unsigned quirks; /* Those that it asked for. */
    char *cause;     /* It may hold anything that the server said, even the key. */
} HttpFailure;

/** `body` is the response's, parsed, or NULL. */
HttpFailure http_failure_of(const HttpResponse *response, const json_t *body);

/** The same for a line of a batch, which has no headers. */
HttpFailure http_failure_of_body(long status, const json_t *body);

/** Whether an error says that the account's batches hold too much. */
bool http_error_is_full_queue(const json_t *error);

bool http_failure_is_retryable(const HttpFailure *failure);

/** Seconds to wait after a request's `failures`th failure, or -1 to give it up. */
double http_failure_delay(const HttpFailure *failure, int failures);

void http_failure_clear(HttpFailure *failure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpFailure, http_failure_clear)
