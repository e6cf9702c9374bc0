/* Reads what a server sends back: a chat completion, or an error. None of it is trusted. */
#pragma once

#include "base/http.h"
#include "llm/ledger.h"

/** The JSON that the model wrote, unless it refused, was cut off or wrote something else. */
json_t *reply_content(const json_t *completion, fire_error **err);

/** The tokens billed, with `guess` for any count that is missing or absurd. */
Tokens reply_tokens(const json_t *completion, Tokens guess);

/** The answer numbered `number` in a packed reply, without the number; NULL unless there is
 *  exactly one. */
json_t *reply_numbered(const json_t *content, size_t number);

/** Ways in which some models want a request put. */
typedef enum { QUIRK_COMPLETION_TOKENS = 1 << 0, QUIRK_NO_TEMPERATURE = 1 << 1 } Quirk;

typedef enum {
    FAILURE_BUSY,      /* The server wants every request to wait. */
    FAILURE_TRANSIENT, /* The same request may succeed later. */
    FAILURE_REFUSED,   /* This request never will, though others may. */
    FAILURE_FATAL,     /* None will: a wrong key, address or model, or no credit. */
} HttpFailureKind;

/** What a response other than 200 calls for. */
typedef struct {
    HttpFailureKind kind;
    double wait;     /* Seconds that the server asked for, or -1. */
    unsigned quirks; /* Those that it asked for. */
    char *cause;     /* It may hold anything that the server said, even the key. */
} HttpFailure;

HttpFailure http_failure_of(const HttpResponse *response);

/** The same for a line of a batch, which has no headers. `body` may be NULL. */
HttpFailure http_failure_of_body(long status, const json_t *body);

bool http_failure_is_retryable(const HttpFailure *failure);

void http_failure_clear(HttpFailure *failure);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HttpFailure, http_failure_clear)
